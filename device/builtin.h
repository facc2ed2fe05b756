// What the builtins are written with: OpenCL C, whatever language they are for.
// A builtin is one of two sorts:
// - PURE: arithmetic on its operands. It is never instrumented, so it may branch and use tables, but it must
//   not trap. Each lane of its result is undefined where that lane of an operand is.
// - BUILTIN: inlined and instrumented like the user's code. It makes exactly the accesses that the
//   specification names, and never branches or selects on data unless the user's own code would.
#pragma once

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#include "intrinsics.h"

#define BUILTIN __attribute__((overloadable))
// pack_builtins turns the section into the attribute of that name.
#define PURE __attribute__((overloadable, section("gridsan-pure")))
// The same, for a builtin that is called by its plain name. One that is instrumented needs no mark.
#define PURE_C __attribute__((section("gridsan-pure")))
// Dissolved by the build, so a constant passed through one reaches an intrinsic as a literal.
#define HELPER static inline __attribute__((overloadable, always_inline, unused))

// Each of these calls F once for each member of a set, which it puts after the other arguments.
// A scalar's width is empty, so that `float##N` names its type.
#define FOR_VECTOR_WIDTHS(F, ...) \
  F(__VA_ARGS__, 2) F(__VA_ARGS__, 3) F(__VA_ARGS__, 4) F(__VA_ARGS__, 8) F(__VA_ARGS__, 16)
#define FOR_WIDTHS(F, ...) F(__VA_ARGS__, ) FOR_VECTOR_WIDTHS(F, __VA_ARGS__)

#define FOR_INTEGERS(F, ...)                                                              \
  F(__VA_ARGS__, char) F(__VA_ARGS__, uchar) F(__VA_ARGS__, short) F(__VA_ARGS__, ushort) \
  F(__VA_ARGS__, int) F(__VA_ARGS__, uint) F(__VA_ARGS__, long) F(__VA_ARGS__, ulong)
#define FOR_FLOATS(F, ...) F(__VA_ARGS__, half) F(__VA_ARGS__, float) F(__VA_ARGS__, double)
#define FOR_SCALARS(F, ...) FOR_INTEGERS(F, __VA_ARGS__) FOR_FLOATS(F, __VA_ARGS__)

// Private and generic pointers are mangled alike on this target, so one overload serves both.
#define FOR_WRITABLE_SPACES(F, ...) F(__VA_ARGS__, global) F(__VA_ARGS__, local) F(__VA_ARGS__, generic)
#define FOR_SPACES(F, ...) FOR_WRITABLE_SPACES(F, __VA_ARGS__) F(__VA_ARGS__, constant)

#define FOR_ROUNDINGS(F, ...) \
  F(__VA_ARGS__, ) F(__VA_ARGS__, _rte) F(__VA_ARGS__, _rtz) F(__VA_ARGS__, _rtp) F(__VA_ARGS__, _rtn)

// Ends a chain such as FOR_SCALARS(FOR_WIDTHS, F) when F needs no leading argument.
#define APPLY(F, ...) F(__VA_ARGS__)

// The two parts that make up a vector of each width, for builtins that recurse down to scalars.
#define LOW_2 s0
#define HIGH_2 s1
#define LOW_3 s01
#define HIGH_3 s2
#define LOW_4 lo
#define HIGH_4 hi
#define LOW_8 lo
#define HIGH_8 hi
#define LOW_16 lo
#define HIGH_16 hi

// A conversion with the default rounding, as one instruction. It works on scalars and vectors alike.
#define CONVERT(T, N, x) CONVERT_##N(T##N, x)
#define CONVERT_(T, x) ((T)(x))
#define CONVERT_2(T, x) __builtin_convertvector(x, T)
#define CONVERT_3 CONVERT_2
#define CONVERT_4 CONVERT_2
#define CONVERT_8 CONVERT_2
#define CONVERT_16 CONVERT_2
