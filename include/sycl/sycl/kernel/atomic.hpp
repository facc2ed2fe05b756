// atomic_ref, and SYCL 1.2.1's atomic.
#pragma once

#include "memory_model.hpp"
#include "multi_ptr.hpp"

namespace sycl {

template <memory_order Order>
struct memory_order_traits {
  static constexpr memory_order read_order = Order == memory_order::acq_rel   ? memory_order::acquire
                                             : Order == memory_order::release ? memory_order::relaxed
                                                                              : Order;
  static constexpr memory_order write_order = Order == memory_order::acq_rel   ? memory_order::release
                                              : Order == memory_order::acquire ? memory_order::relaxed
                                                                               : Order;
};

template <class T, memory_order DefaultOrder, memory_scope DefaultScope,
          addrspace Space = addrspace::generic_space>
class atomic_ref {
  static_assert(detail::is_number<T> || std::is_pointer_v<T>, "an atomic is a number or a pointer");

 public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;

  static constexpr std::size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order = memory_order_traits<DefaultOrder>::read_order;
  static constexpr memory_order default_write_order = memory_order_traits<DefaultOrder>::write_order;
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  explicit atomic_ref(T& object) : address_(&object) {
    if (!detail::is_in_space<Space>(address_))
      __gridsan_assertion_failed("the object is in the address space that the atomic's type names");
  }
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  bool is_lock_free() const { return true; }

  T load(memory_order order = default_read_order, memory_scope scope = DefaultScope) const {
    if (order == memory_order::release || order == memory_order::acq_rel)
      __gridsan_assertion_failed("the order of a load is neither release nor acq_rel");
    return apply<gridsan_op_load>(0, order, scope);
  }
  void store(T value, memory_order order = default_write_order, memory_scope scope = DefaultScope) const {
    if (order == memory_order::acquire || order == memory_order::acq_rel)
      __gridsan_assertion_failed("the order of a store is neither acquire nor acq_rel");
    apply<gridsan_op_store>(detail::to_bits(value), order, scope);
  }
  T exchange(T value, memory_order order = DefaultOrder, memory_scope scope = DefaultScope) const {
    return apply<gridsan_op_exchange>(detail::to_bits(value), order, scope);
  }
  operator T() const { return load(); }
  T operator=(T value) const {
    store(value);
    return value;
  }

  bool compare_exchange_strong(T& expected, T desired, memory_order success, memory_order failure,
                               memory_scope scope = DefaultScope) const {
    const detail::Bits wanted = detail::to_bits(expected);
    const T found = detail::from_bits<T>(
        __gridsan_atomic(address_, gridsan_op_compare_exchange, detail::type_code<T>,
                         detail::to_bits(desired), wanted, detail::order_code(success),
                         detail::order_code(failure) & gridsan_order_acquire, detail::scope_code(scope)));
    if (detail::to_bits(found) == wanted) return true;
    expected = found;
    return false;
  }
  bool compare_exchange_strong(T& expected, T desired, memory_order order = DefaultOrder,
                               memory_scope scope = DefaultScope) const {
    return compare_exchange_strong(expected, desired, order, order, scope);
  }
  bool compare_exchange_weak(T& expected, T desired, memory_order success, memory_order failure,
                             memory_scope scope = DefaultScope) const {
    return compare_exchange_strong(expected, desired, success, failure, scope);
  }
  bool compare_exchange_weak(T& expected, T desired, memory_order order = DefaultOrder,
                             memory_scope scope = DefaultScope) const {
    return compare_exchange_strong(expected, desired, order, order, scope);
  }

#define __GRIDSAN_FETCH(name)                                                \
  T fetch_##name(difference_type operand, memory_order order = DefaultOrder, \
                 memory_scope scope = DefaultScope) const {                  \
    return apply<gridsan_op_##name>(operand_bits(operand), order, scope);    \
  }
#define __GRIDSAN_UPDATE(name, op) \
  __GRIDSAN_FETCH(name)            \
  T operator op## = (difference_type operand) const { return fetch_##name(operand) op operand; }
  __GRIDSAN_FETCH(min)
  __GRIDSAN_FETCH(max)
  __GRIDSAN_UPDATE(add, +)
  __GRIDSAN_UPDATE(sub, -)
  __GRIDSAN_UPDATE(and, &)
  __GRIDSAN_UPDATE(or, |)
  __GRIDSAN_UPDATE(xor, ^)
#undef __GRIDSAN_UPDATE
#undef __GRIDSAN_FETCH

  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }

 private:
  static detail::Bits operand_bits(difference_type operand) {
    if constexpr (std::is_pointer_v<T>)
      return operand * sizeof(std::remove_pointer_t<T>);
    else
      return detail::to_bits(operand);
  }

  template <int Op>
  T apply(detail::Bits operand, memory_order order, memory_scope scope) const {
    static_assert(
        std::is_integral_v<T> || (Op != gridsan_op_and && Op != gridsan_op_or && Op != gridsan_op_xor),
        "only an integer has bits to combine");
    return detail::from_bits<T>(__gridsan_atomic(address_, Op, detail::type_code<T>, operand, 0,
                                                 detail::order_code(order), gridsan_order_relaxed,
                                                 detail::scope_code(scope)));
  }

  T* address_;
};

template <class T, addrspace Space = addrspace::global_space>
class atomic : public atomic_ref<T, memory_order::relaxed, memory_scope::device, Space> {
 public:
  template <class U, access::decorated Decorated>
  atomic(multi_ptr<U, Space, Decorated> address) : atomic::atomic_ref(*(T*)address.get()) {}
};

template <class T, addrspace Space>
T atomic_load(atomic<T, Space> object, memory_order order = memory_order::relaxed) {
  return object.load(order);
}

template <class T, addrspace Space>
bool atomic_compare_exchange_strong(atomic<T, Space> object, T& expected, std::common_type_t<T> desired,
                                    memory_order success = memory_order::relaxed,
                                    memory_order failure = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, success, failure);
}

#define __GRIDSAN_FREE_FORM(name)                                            \
  template <class T, addrspace Space>                                        \
  auto atomic_##name(atomic<T, Space> object, std::common_type_t<T> operand, \
                     memory_order order = memory_order::relaxed) {           \
    return object.name(operand, order);                                      \
  }
__GRIDSAN_FREE_FORM(store)
__GRIDSAN_FREE_FORM(exchange)
__GRIDSAN_FREE_FORM(fetch_add)
__GRIDSAN_FREE_FORM(fetch_sub)
__GRIDSAN_FREE_FORM(fetch_and)
__GRIDSAN_FREE_FORM(fetch_or)
__GRIDSAN_FREE_FORM(fetch_xor)
__GRIDSAN_FREE_FORM(fetch_min)
__GRIDSAN_FREE_FORM(fetch_max)
#undef __GRIDSAN_FREE_FORM

}  // namespace sycl
