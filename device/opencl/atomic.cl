// The C11 atomics of OpenCL C 2.0 and 3.0.
#include "operands.h"

#define ATOMIC(T, op, object, value, expected, order, failure_order, scope)                                 \
  __gridsan_atomic((generic void*)object, gridsan_op_##op, TYPE_##T, value, expected, order, failure_order, \
                   scope_of(scope))
#define MODIFY(T, op, object, value, order, scope) \
  T##_from_bits(ATOMIC(T, op, object, to_bits((T)value), 0, order, gridsan_order_relaxed, scope))

// A sequentially consistent load only acquires, and such a store only releases.
HELPER int load_order(memory_order order) { return order_of(order) & gridsan_order_acquire; }
HELPER int store_order(memory_order order) { return order_of(order) & gridsan_order_release; }

// Given the form of an atomic that has an order and a scope, defines the two that leave them out.
#define UNPACK(...) __VA_ARGS__
#define SHORT_FORMS(RESULT, name, parameters, arguments)                                             \
  BUILTIN RESULT name##_explicit(UNPACK parameters, memory_order order) {                            \
    return name##_explicit(UNPACK arguments, order, memory_scope_device);                            \
  }                                                                                                  \
  BUILTIN RESULT name parameters { return name##_explicit(UNPACK arguments, memory_order_seq_cst); }

#define READ_MODIFY_WRITE(name, op, T, OPERAND, SPACE)                                            \
  BUILTIN T name##_explicit(volatile SPACE atomic_##T* object, OPERAND value, memory_order order, \
                            memory_scope scope) {                                                 \
    return MODIFY(T, op, object, value, order_of(order), scope);                                  \
  }                                                                                               \
  SHORT_FORMS(T, name, (volatile SPACE atomic_##T * object, OPERAND value), (object, value))

// The weak form never fails spuriously. Values are compared as bits, so a NaN equals itself.
#define COMPARE_EXCHANGE(name, T, SPACE, EXPECTED_SPACE)                                               \
  BUILTIN bool name##_explicit(volatile SPACE atomic_##T* object, EXPECTED_SPACE T* expected, T value, \
                               memory_order success, memory_order failure, memory_scope scope) {       \
    const ulong hoped = to_bits(*expected);                                                            \
    const T old = T##_from_bits(ATOMIC(T, compare_exchange, object, to_bits(value), hoped,             \
                                       order_of(success), load_order(failure), scope));                \
    if (to_bits(old) == hoped) return true;                                                            \
    *expected = old;                                                                                   \
    return false;                                                                                      \
  }                                                                                                    \
  BUILTIN bool name##_explicit(volatile SPACE atomic_##T* object, EXPECTED_SPACE T* expected, T value, \
                               memory_order success, memory_order failure) {                           \
    return name##_explicit(object, expected, value, success, failure, memory_scope_device);            \
  }                                                                                                    \
  BUILTIN bool name(volatile SPACE atomic_##T* object, EXPECTED_SPACE T* expected, T value) {          \
    return name##_explicit(object, expected, value, memory_order_seq_cst, memory_order_seq_cst);       \
  }

#define COMPARE_EXCHANGES(name, T, SPACE)   \
  COMPARE_EXCHANGE(name, T, SPACE, global)  \
  COMPARE_EXCHANGE(name, T, SPACE, local)   \
  COMPARE_EXCHANGE(name, T, SPACE, generic)

#define ACCESSES(T, SPACE)                                                                            \
  BUILTIN void atomic_init(volatile SPACE atomic_##T* object, T value) { *(SPACE T*)object = value; } \
  BUILTIN T atomic_load_explicit(volatile SPACE atomic_##T* object, memory_order order,               \
                                 memory_scope scope) {                                                \
    return MODIFY(T, load, object, 0, load_order(order), scope);                                      \
  }                                                                                                   \
  SHORT_FORMS(T, atomic_load, (volatile SPACE atomic_##T * object), (object))                         \
  BUILTIN void atomic_store_explicit(volatile SPACE atomic_##T* object, T value, memory_order order,  \
                                     memory_scope scope) {                                            \
    ATOMIC(T, store, object, to_bits(value), 0, store_order(order), gridsan_order_relaxed, scope);    \
  }                                                                                                   \
  SHORT_FORMS(void, atomic_store, (volatile SPACE atomic_##T * object, T value), (object, value))     \
  READ_MODIFY_WRITE(atomic_exchange, exchange, T, T, SPACE)                                           \
  COMPARE_EXCHANGES(atomic_compare_exchange_strong, T, SPACE)                                         \
  COMPARE_EXCHANGES(atomic_compare_exchange_weak, T, SPACE)

#define FETCHES(T, OPERAND, SPACE)                            \
  READ_MODIFY_WRITE(atomic_fetch_add, add, T, OPERAND, SPACE) \
  READ_MODIFY_WRITE(atomic_fetch_sub, sub, T, OPERAND, SPACE) \
  READ_MODIFY_WRITE(atomic_fetch_min, min, T, OPERAND, SPACE) \
  READ_MODIFY_WRITE(atomic_fetch_max, max, T, OPERAND, SPACE) \
  READ_MODIFY_WRITE(atomic_fetch_and, and, T, OPERAND, SPACE) \
  READ_MODIFY_WRITE(atomic_fetch_or, or, T, OPERAND, SPACE)   \
  READ_MODIFY_WRITE(atomic_fetch_xor, xor, T, OPERAND, SPACE)

// These belong to cl_ext_float_atomics, but Clang declares them without it.
#define EXTREMES(T, SPACE)                              \
  READ_MODIFY_WRITE(atomic_fetch_min, min, T, T, SPACE) \
  READ_MODIFY_WRITE(atomic_fetch_max, max, T, T, SPACE)

#define FLAG(SPACE)                                                                                    \
  BUILTIN bool atomic_flag_test_and_set_explicit(volatile SPACE atomic_flag* flag, memory_order order, \
                                                 memory_scope scope) {                                 \
    return atomic_exchange_explicit(flag, 1, order, scope) != 0;                                       \
  }                                                                                                    \
  SHORT_FORMS(bool, atomic_flag_test_and_set, (volatile SPACE atomic_flag * flag), (flag))             \
  BUILTIN void atomic_flag_clear_explicit(volatile SPACE atomic_flag* flag, memory_order order,        \
                                          memory_scope scope) {                                        \
    atomic_store_explicit(flag, 0, order, scope);                                                      \
  }                                                                                                    \
  SHORT_FORMS(void, atomic_flag_clear, (volatile SPACE atomic_flag * flag), (flag))

#define ATOMICS(SPACE)             \
  ACCESSES(int, SPACE)             \
  ACCESSES(uint, SPACE)            \
  ACCESSES(long, SPACE)            \
  ACCESSES(ulong, SPACE)           \
  ACCESSES(float, SPACE)           \
  ACCESSES(double, SPACE)          \
  FETCHES(int, int, SPACE)         \
  FETCHES(uint, uint, SPACE)       \
  FETCHES(long, long, SPACE)       \
  FETCHES(ulong, ulong, SPACE)     \
  FETCHES(long, uintptr_t, SPACE)  \
  FETCHES(ulong, ptrdiff_t, SPACE) \
  EXTREMES(float, SPACE)           \
  EXTREMES(double, SPACE)          \
  FLAG(SPACE)

FOR_WRITABLE_SPACES(APPLY, ATOMICS)
