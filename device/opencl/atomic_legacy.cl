// The atomics of OpenCL C 1.x and of its extensions. They are relaxed, and reach the whole device.
#include "operands.h"

#define RELAXED(T, op, address, value, expected)                                                       \
  T##_from_bits(__gridsan_atomic((generic void*)address, gridsan_op_##op, TYPE_##T, to_bits((T)value), \
                                 to_bits((T)expected), gridsan_order_relaxed, gridsan_order_relaxed,   \
                                 gridsan_scope_device))

#define BINARY(name, op, T, SPACE) \
  BUILTIN T name(volatile SPACE T* address, T value) { return RELAXED(T, op, address, value, 0); }

#define ATOMICS(prefix, T, SPACE)                                                              \
  BINARY(prefix##_add, add, T, SPACE)                                                          \
  BINARY(prefix##_sub, sub, T, SPACE)                                                          \
  BINARY(prefix##_min, min, T, SPACE)                                                          \
  BINARY(prefix##_max, max, T, SPACE)                                                          \
  BINARY(prefix##_and, and, T, SPACE)                                                          \
  BINARY(prefix##_or, or, T, SPACE)                                                            \
  BINARY(prefix##_xor, xor, T, SPACE)                                                          \
  BINARY(prefix##_xchg, exchange, T, SPACE)                                                    \
  BUILTIN T prefix##_inc(volatile SPACE T* address) { return RELAXED(T, add, address, 1, 0); } \
  BUILTIN T prefix##_dec(volatile SPACE T* address) { return RELAXED(T, sub, address, 1, 0); } \
  BUILTIN T prefix##_cmpxchg(volatile SPACE T* address, T expected, T value) {                 \
    return RELAXED(T, compare_exchange, address, value, expected);                             \
  }

FOR_WRITABLE_SPACES(ATOMICS, atomic, int)
FOR_WRITABLE_SPACES(ATOMICS, atomic, uint)
FOR_WRITABLE_SPACES(BINARY, atomic_xchg, exchange, float)
FOR_WRITABLE_SPACES(ATOMICS, atom, int)
FOR_WRITABLE_SPACES(ATOMICS, atom, uint)
FOR_WRITABLE_SPACES(ATOMICS, atom, long)
FOR_WRITABLE_SPACES(ATOMICS, atom, ulong)
