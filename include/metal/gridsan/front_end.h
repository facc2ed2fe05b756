// What the front end's rewriting of tokens relies on. Programs do not name these, but for the macro.
#pragma once

using __gridsan_text = constant char*;

extern "C" bool __gridsan_has_value(const volatile void* function_constant);
#define is_function_constant_defined(name) __gridsan_has_value(&(name))

template <typename T>
struct __gridsan_generic {
  using type = T;
};
template <typename T>
struct __gridsan_generic<device T> {
  using type = T;
};
template <typename T>
struct __gridsan_generic<threadgroup T> {
  using type = T;
};
template <typename T>
struct __gridsan_generic<constant T> {
  using type = const T;
};

// Assigning to one of these gives back the value, as if it were in `thread` memory.
struct __gridsan_operand {
  template <typename T>
  constexpr typename __gridsan_generic<T>::type& operator=(T& value) const {
    return value;
  }
  template <typename T>
  constexpr T operator=(const T&& value) const {
    return value;
  }
  // A packed vector is unpacked, since each converts to the other. The attribute outranks the overloads
  // above.
  template <typename T>
  constexpr typename decltype(T::__lanes)::Unpacked operator=(T value) const
      __attribute__((enable_if(true, ""))) {
    return value;
  }
};

// A cast between half and bfloat goes through float, which holds both exactly.
constexpr float __gridsan_widened(_Float16 value) { return value; }
constexpr float __gridsan_widened(__bf16 value) { return value; }
template <typename T>
constexpr T&& __gridsan_widened(T&& value) {
  return static_cast<T&&>(value);
}

// The initialiser of a threadgroup variable is a store, which every thread makes.
template <typename T>
void __gridsan_initialize(T& variable, const typename __gridsan_generic<T>::type& value) {
  __builtin_memcpy((void*)&variable, (const void*)&value, sizeof(T));
}
