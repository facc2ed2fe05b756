// atomicAdd and its kin, in the three scopes. All are relaxed: only a fence orders other memory.
#pragma once

#include "../vector_types.h"
#include "intrinsics.h"

namespace __gridsan {

template <int Op, int Scope, class Value>
__GRIDSAN_DEVICE Value atomic(Value* address, Value value, Value expected = Value()) {
  return from_bits<Value>(__gridsan_atomic(address, Op, Scalar<Value>::type, to_bits(value),
                                           to_bits(expected), gridsan_order_relaxed, gridsan_order_relaxed,
                                           Scope));
}

/// Replaces an integer by `next(old, operand)`, for the operations that the engine lacks.
template <int Scope, class Value, Value Next(Value, Value)>
__GRIDSAN_DEVICE Value atomic_update(Value* address, Value operand) {
  for (Value old = atomic<gridsan_op_load, Scope>(address, Value());;) {
    const Value seen = atomic<gridsan_op_compare_exchange, Scope>(address, Next(old, operand), old);
    if (seen == old) return old;
    old = seen;
  }
}

__GRIDSAN_DEVICE unsigned incremented(unsigned old, unsigned limit) { return old >= limit ? 0 : old + 1; }
__GRIDSAN_DEVICE unsigned decremented(unsigned old, unsigned limit) {
  return old - 1 >= limit ? limit : old - 1;
}

}  // namespace __gridsan

#define __GRIDSAN_ATOMIC(T, name, op, scope)                          \
  __GRIDSAN_REPLACEABLE T name(T* address, T value) {                 \
    return __gridsan::atomic<gridsan_op_##op, scope>(address, value); \
  }

#define __GRIDSAN_ATOMIC_CAS(T, name, scope)                                                \
  __GRIDSAN_REPLACEABLE T name(T* address, T expected, T value) {                           \
    return __gridsan::atomic<gridsan_op_compare_exchange, scope>(address, value, expected); \
  }

#define __GRIDSAN_ATOMIC_COUNT(name, next, scope)                                      \
  __GRIDSAN_REPLACEABLE unsigned name(unsigned* address, unsigned limit) {             \
    return __gridsan::atomic_update<scope, unsigned, __gridsan::next>(address, limit); \
  }

#define __GRIDSAN_ORDERED_ATOMICS(T, suffix, scope)  \
  __GRIDSAN_ATOMIC(T, atomicMin##suffix, min, scope) \
  __GRIDSAN_ATOMIC(T, atomicMax##suffix, max, scope) \
  __GRIDSAN_ATOMIC(T, atomicAnd##suffix, and, scope) \
  __GRIDSAN_ATOMIC(T, atomicOr##suffix, or, scope)   \
  __GRIDSAN_ATOMIC(T, atomicXor##suffix, xor, scope)

#define __GRIDSAN_INTEGER_ATOMICS(T, suffix, scope)        \
  __GRIDSAN_ORDERED_ATOMICS(T, suffix, scope)              \
  __GRIDSAN_ATOMIC(T, atomicAdd##suffix, add, scope)       \
  __GRIDSAN_ATOMIC(T, atomicExch##suffix, exchange, scope) \
  __GRIDSAN_ATOMIC_CAS(T, atomicCAS##suffix, scope)

// A vector is atomic only element by element.
#define __GRIDSAN_VECTOR_ATOMICS(add)                                                        \
  __GRIDSAN_REPLACEABLE float2 add(float2* address, float2 value) {                          \
    return {add(&address->x, value.x), add(&address->y, value.y)};                           \
  }                                                                                          \
  __GRIDSAN_REPLACEABLE float4 add(float4* address, float4 value) {                          \
    return {add(&address->x, value.x), add(&address->y, value.y), add(&address->z, value.z), \
            add(&address->w, value.w)};                                                      \
  }

#define __GRIDSAN_ATOMICS(suffix, scope)                         \
  __GRIDSAN_INTEGER_ATOMICS(int, suffix, scope)                  \
  __GRIDSAN_INTEGER_ATOMICS(unsigned, suffix, scope)             \
  __GRIDSAN_INTEGER_ATOMICS(unsigned long long, suffix, scope)   \
  __GRIDSAN_ORDERED_ATOMICS(long long, suffix, scope)            \
  __GRIDSAN_ATOMIC(int, atomicSub##suffix, sub, scope)           \
  __GRIDSAN_ATOMIC(unsigned, atomicSub##suffix, sub, scope)      \
  __GRIDSAN_ATOMIC(float, atomicAdd##suffix, add, scope)         \
  __GRIDSAN_ATOMIC(float, atomicExch##suffix, exchange, scope)   \
  __GRIDSAN_ATOMIC_CAS(unsigned short, atomicCAS##suffix, scope) \
  __GRIDSAN_ATOMIC_COUNT(atomicInc##suffix, incremented, scope)  \
  __GRIDSAN_ATOMIC_COUNT(atomicDec##suffix, decremented, scope)  \
  __GRIDSAN_ATOMIC(double, atomicAdd##suffix, add, scope)        \
  __GRIDSAN_VECTOR_ATOMICS(atomicAdd##suffix)

__GRIDSAN_ATOMICS(, gridsan_scope_device)
__GRIDSAN_ATOMICS(_block, gridsan_scope_group)
__GRIDSAN_ATOMICS(_system, gridsan_scope_device)

#undef __GRIDSAN_ATOMICS
#undef __GRIDSAN_VECTOR_ATOMICS
#undef __GRIDSAN_INTEGER_ATOMICS
#undef __GRIDSAN_ORDERED_ATOMICS
#undef __GRIDSAN_ATOMIC_COUNT
#undef __GRIDSAN_ATOMIC_CAS
#undef __GRIDSAN_ATOMIC
