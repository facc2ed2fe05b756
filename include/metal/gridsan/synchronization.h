// Barriers, fences and atomics. The enumerators have the engine's values.
#pragma once

#include "intrinsics.h"

namespace __metal {

enum class mem_flags {
  mem_none = 0,
  mem_threadgroup = __gridsan::gridsan_fence_shared,
  mem_device = __gridsan::gridsan_fence_global,
  mem_texture = __gridsan::gridsan_fence_image,
  mem_device_and_threadgroup = mem_device | mem_threadgroup,
  // No kernel that runs has such memory.
  mem_threadgroup_imageblock = 0,
  mem_object_data = 0,
};

#define FLAG_OPERATOR(op)                                                                           \
  constexpr mem_flags operator op(mem_flags a, mem_flags b) { return mem_flags(int(a) op int(b)); } \
  constexpr mem_flags& operator op## = (mem_flags & a, mem_flags b) { return a = a op b; }
FLAG_OPERATOR(|)
FLAG_OPERATOR(&)
FLAG_OPERATOR(^)
#undef FLAG_OPERATOR

}  // namespace __metal

namespace metal {

using __metal::mem_flags;

enum memory_order {
  memory_order_relaxed = __gridsan::gridsan_order_relaxed,
  memory_order_acquire = __gridsan::gridsan_order_acquire,
  memory_order_release = __gridsan::gridsan_order_release,
  memory_order_acq_rel = __gridsan::gridsan_order_acq_rel,
  memory_order_seq_cst = __gridsan::gridsan_order_acq_rel,
};

enum thread_scope {
  thread_scope_thread = __gridsan::gridsan_scope_thread,
  thread_scope_simdgroup = __gridsan::gridsan_scope_subgroup,
  thread_scope_threadgroup = __gridsan::gridsan_scope_group,
  thread_scope_device = __gridsan::gridsan_scope_device,
};

inline void threadgroup_barrier(mem_flags flags, thread_scope scope = thread_scope_threadgroup) {
  __gridsan::__gridsan_barrier(__gridsan::gridsan_team_group, int(flags), scope);
}

inline void simdgroup_barrier(mem_flags flags, thread_scope scope = thread_scope_simdgroup) {
  __gridsan::__gridsan_barrier(__gridsan::gridsan_team_subgroup, int(flags), scope);
}

inline void atomic_thread_fence(mem_flags flags, memory_order order,
                                thread_scope scope = thread_scope_device) {
  __gridsan::__gridsan_fence(int(flags), order, scope);
}

template <class T>
struct atomic {
  static_assert(__is_integral(T) || __is_same(T, float), "an atomic holds an integer, a bool or a float");
  T __value;
};

using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<uint>;
using atomic_ulong = atomic<ulong>;
using atomic_float = atomic<float>;

}  // namespace metal

namespace __gridsan {

template <int Op, class T>
Word update(const volatile metal::atomic<T>* object, Word value, int order, Word expected = 0,
            int failure_order = gridsan_order_relaxed) {
  return __gridsan_atomic(const_cast<metal::atomic<T>*>(object), Op, type_code<T>, value, expected, order,
                          failure_order, gridsan_scope_device);
}

}  // namespace __gridsan

namespace metal {

template <class T>
T atomic_load_explicit(const volatile atomic<T>* object, memory_order order) {
  return __gridsan::from_word<T>(__gridsan::update<__gridsan::gridsan_op_load>(object, 0, order));
}

/// It never fails spuriously, and compares bits.
template <class T>
bool atomic_compare_exchange_weak_explicit(volatile atomic<T>* object, __gridsan::Given<T>* expected,
                                           __gridsan::Given<T> desired, memory_order success,
                                           memory_order failure) {
  using namespace __gridsan;
  const Word wanted = to_word(*expected);
  const T found =
      from_word<T>(update<gridsan_op_compare_exchange>(object, to_word(desired), success, wanted, failure));
  *expected = found;
  return to_word(found) == wanted;
}

#define UPDATE(Result, name, op, condition)                                              \
  template <class T, __gridsan::If<condition> = 0>                                       \
  Result atomic_##name##_explicit(volatile atomic<T>* object, __gridsan::Given<T> value, \
                                  memory_order order) {                                  \
    using namespace __gridsan;                                                           \
    return Result(from_word<T>(update<gridsan_op_##op>(object, to_word(value), order))); \
  }
UPDATE(void, store, store, __is_arithmetic(T))
UPDATE(T, exchange, exchange, __is_arithmetic(T))
UPDATE(T, fetch_add, add, __is_arithmetic(T))
UPDATE(T, fetch_sub, sub, __is_arithmetic(T))
UPDATE(T, fetch_min, min, __is_integral(T))
UPDATE(T, fetch_max, max, __is_integral(T))
UPDATE(T, fetch_and, and, __is_integral(T))
UPDATE(T, fetch_or, or, __is_integral(T))
UPDATE(T, fetch_xor, xor, __is_integral(T))
UPDATE(void, min, min, __is_integral(T))
UPDATE(void, max, max, __is_integral(T))
#undef UPDATE

}  // namespace metal
