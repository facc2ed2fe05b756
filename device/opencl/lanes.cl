// Builtins that pick or move lanes and bits. They are instrumented, so what they drop need not be defined.
#include "builtin.h"

// I and U are the signed and unsigned integers of T's size.
#define FOR_TYPES_AND_INTEGERS(F, ...)                                                                  \
  F(__VA_ARGS__, char, char, uchar) F(__VA_ARGS__, uchar, char, uchar)                                  \
  F(__VA_ARGS__, short, short, ushort) F(__VA_ARGS__, ushort, short, ushort)                            \
  F(__VA_ARGS__, half, short, ushort) F(__VA_ARGS__, int, int, uint) F(__VA_ARGS__, uint, int, uint)    \
  F(__VA_ARGS__, float, int, uint) F(__VA_ARGS__, long, long, ulong) F(__VA_ARGS__, ulong, long, ulong) \
  F(__VA_ARGS__, double, long, ulong)

// `?:` does what select must: it tests a scalar for zero, and each lane of a vector for its top bit.
#define SELECTS(T, I, U, N)                                                                   \
  BUILTIN T##N select(T##N a, T##N b, I##N c) { return c ? b : a; }                           \
  BUILTIN T##N select(T##N a, T##N b, U##N c) { return as_##I##N(c) ? b : a; }                \
  BUILTIN T##N bitselect(T##N a, T##N b, T##N c) {                                            \
    return as_##T##N((U##N)((as_##U##N(a) & ~as_##U##N(c)) | (as_##U##N(b) & as_##U##N(c)))); \
  }

FOR_TYPES_AND_INTEGERS(FOR_WIDTHS, SELECTS)

// M is the width of the sources, and N that of the mask and the result.
#define SHUFFLE(T, U, M, N) \
  BUILTIN T##N shuffle(T##M x, U##N mask) { return (T##N)(shuffle(x, mask.lo), shuffle(x, mask.hi)); }
#define SHUFFLE2(T, I, U, M, N)                                                     \
  BUILTIN T##N shuffle2(T##M x, T##M y, U##N mask) {                                \
    return select(shuffle(x, mask), shuffle(y, mask), (mask & (U##N)M) != (U##N)0); \
  }
#define SHUFFLES_FROM(T, I, U, M)                                                                      \
  BUILTIN T##2 shuffle(T##M x, U##2 mask) { return (T##2)(x[mask.x & (M - 1)], x[mask.y & (M - 1)]); } \
  SHUFFLE(T, U, M, 4) SHUFFLE(T, U, M, 8) SHUFFLE(T, U, M, 16)                                         \
  SHUFFLE2(T, I, U, M, 2) SHUFFLE2(T, I, U, M, 4) SHUFFLE2(T, I, U, M, 8) SHUFFLE2(T, I, U, M, 16)
#define SHUFFLES(T, I, U) \
  SHUFFLES_FROM(T, I, U, 2) SHUFFLES_FROM(T, I, U, 4) SHUFFLES_FROM(T, I, U, 8) SHUFFLES_FROM(T, I, U, 16)

FOR_TYPES_AND_INTEGERS(APPLY, SHUFFLES)

// With `|` and `&`, one defined lane can settle the answer, as it does on a device.
#define VECTOR_TESTS(T, N)                                             \
  BUILTIN int any(T##N x) { return any(x.LOW_##N) | any(x.HIGH_##N); } \
  BUILTIN int all(T##N x) { return all(x.LOW_##N) & all(x.HIGH_##N); }
#define TESTS(T)                                               \
  BUILTIN int any(T x) { return x >> (8 * sizeof x - 1) & 1; } \
  BUILTIN int all(T x) { return any(x); }                      \
  FOR_VECTOR_WIDTHS(VECTOR_TESTS, T)

TESTS(char)
TESTS(short)
TESTS(int)
TESTS(long)
