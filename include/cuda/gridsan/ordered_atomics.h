// The atomics that nvcc has built in, which name their order and their scope.
#pragma once

#include "intrinsics.h"

// A toolkit's header has these too, in a part that Clang's wrapper leaves out.
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

namespace __gridsan {

template <class T>
using Pointee = __remove_cv(T);

__GRIDSAN_DEVICE int order_code(int order) {
  return order == __NV_ATOMIC_RELAXED   ? gridsan_order_relaxed
         : order <= __NV_ATOMIC_ACQUIRE ? gridsan_order_acquire
         : order == __NV_ATOMIC_RELEASE ? gridsan_order_release
                                        : gridsan_order_acq_rel;
}

/// A cluster is one block.
__GRIDSAN_DEVICE int scope_code(int scope) {
  return scope == __NV_THREAD_SCOPE_THREAD    ? gridsan_scope_thread
         : scope <= __NV_THREAD_SCOPE_CLUSTER ? gridsan_scope_group
                                              : gridsan_scope_device;
}

/// `Number` says how the engine is to take the bits.
template <int Op, class Number, class T>
__GRIDSAN_DEVICE Pointee<T> ordered_atomic(T* address, Number value, Number expected, int order,
                                           int failure_order, int scope) {
  return __builtin_bit_cast(
      Pointee<T>, from_bits<Number>(__gridsan_atomic(
                      const_cast<Pointee<T>*>(address), Op, Scalar<Number>::type, to_bits(value),
                      to_bits(expected), order_code(order), order_code(failure_order), scope_code(scope))));
}

template <int Bytes>
struct WordOfSize;
template <>
struct WordOfSize<1> : Scalar<unsigned char> {};
template <>
struct WordOfSize<2> : Scalar<unsigned short> {};
template <>
struct WordOfSize<4> : Scalar<unsigned> {};
template <>
struct WordOfSize<8> : Scalar<Bits> {};

/// Loads, stores and exchanges take any type of a word's size.
template <class T>
using Word = typename WordOfSize<sizeof(T)>::Unsigned;

template <int Op, class T>
__GRIDSAN_DEVICE Pointee<T> move_atomically(T* address, Word<T> value, int order, int scope) {
  return ordered_atomic<Op>(address, value, Word<T>(), order, __NV_ATOMIC_RELAXED, scope);
}

}  // namespace __gridsan

#define __GRIDSAN_ORDER_AND_SCOPE int order, int scope = __NV_THREAD_SCOPE_SYSTEM

#define __GRIDSAN_UPDATE(op)                                                                             \
  template <class T>                                                                                     \
  __GRIDSAN_DEVICE __gridsan::Pointee<T> __nv_atomic_fetch_##op(T* address, __gridsan::Pointee<T> value, \
                                                                __GRIDSAN_ORDER_AND_SCOPE) {             \
    return __gridsan::ordered_atomic<gridsan_op_##op>(address, value, __gridsan::Pointee<T>(), order,    \
                                                      __NV_ATOMIC_RELAXED, scope);                       \
  }                                                                                                      \
  template <class T>                                                                                     \
  __GRIDSAN_DEVICE void __nv_atomic_##op(T* address, __gridsan::Pointee<T> value,                        \
                                         __GRIDSAN_ORDER_AND_SCOPE) {                                    \
    __nv_atomic_fetch_##op(address, value, order, scope);                                                \
  }
__GRIDSAN_UPDATE(add)
__GRIDSAN_UPDATE(sub)
__GRIDSAN_UPDATE(min)
__GRIDSAN_UPDATE(max)
__GRIDSAN_UPDATE(and)
__GRIDSAN_UPDATE(or)
__GRIDSAN_UPDATE(xor)
#undef __GRIDSAN_UPDATE

template <class T>
__GRIDSAN_DEVICE __gridsan::Pointee<T> __nv_atomic_load_n(T* address, __GRIDSAN_ORDER_AND_SCOPE) {
  return __gridsan::move_atomically<gridsan_op_load>(address, 0, order, scope);
}

template <class T>
__GRIDSAN_DEVICE void __nv_atomic_store_n(T* address, __gridsan::Pointee<T> value,
                                          __GRIDSAN_ORDER_AND_SCOPE) {
  __gridsan::move_atomically<gridsan_op_store>(address, __builtin_bit_cast(__gridsan::Word<T>, value), order,
                                               scope);
}

template <class T>
__GRIDSAN_DEVICE __gridsan::Pointee<T> __nv_atomic_exchange_n(T* address, __gridsan::Pointee<T> value,
                                                              __GRIDSAN_ORDER_AND_SCOPE) {
  return __gridsan::move_atomically<gridsan_op_exchange>(
      address, __builtin_bit_cast(__gridsan::Word<T>, value), order, scope);
}

/// It never fails spuriously, even if it is allowed to.
template <class T>
__GRIDSAN_DEVICE bool __nv_atomic_compare_exchange_n(T* address, __gridsan::Pointee<T>* expected,
                                                     __gridsan::Pointee<T> value, bool, int order,
                                                     int failure_order,
                                                     int scope = __NV_THREAD_SCOPE_SYSTEM) {
  using Word = __gridsan::Word<T>;
  const Word wanted = __builtin_bit_cast(Word, *expected);
  const auto seen = __gridsan::ordered_atomic<gridsan_op_compare_exchange>(
      address, __builtin_bit_cast(Word, value), wanted, order, failure_order, scope);
  if (__builtin_bit_cast(Word, seen) == wanted) return true;
  *expected = seen;
  return false;
}

template <class T>
__GRIDSAN_DEVICE void __nv_atomic_load(T* address, __gridsan::Pointee<T>* result, __GRIDSAN_ORDER_AND_SCOPE) {
  *result = __nv_atomic_load_n(address, order, scope);
}

template <class T>
__GRIDSAN_DEVICE void __nv_atomic_store(T* address, const __gridsan::Pointee<T>* value,
                                        __GRIDSAN_ORDER_AND_SCOPE) {
  __nv_atomic_store_n(address, *value, order, scope);
}

template <class T>
__GRIDSAN_DEVICE void __nv_atomic_exchange(T* address, const __gridsan::Pointee<T>* value,
                                           __gridsan::Pointee<T>* result, __GRIDSAN_ORDER_AND_SCOPE) {
  *result = __nv_atomic_exchange_n(address, *value, order, scope);
}

template <class T>
__GRIDSAN_DEVICE bool __nv_atomic_compare_exchange(T* address, __gridsan::Pointee<T>* expected,
                                                   const __gridsan::Pointee<T>* value, bool is_weak,
                                                   int order, int failure_order,
                                                   int scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange_n(address, expected, *value, is_weak, order, failure_order, scope);
}

__GRIDSAN_DEVICE void __nv_atomic_thread_fence(__GRIDSAN_ORDER_AND_SCOPE) {
  __gridsan_fence(__gridsan::all_memory, __gridsan::order_code(order), __gridsan::scope_code(scope));
}

#undef __GRIDSAN_ORDER_AND_SCOPE
