// Defines a 16-bit float, its pair, and all their functions. It is included once for each format, after:
// - __GRIDSAN_FORMAT, the format as rounding.h describes it;
// - __GRIDSAN_NAME(before, after), which puts the format's name into a function's;
// - __GRIDSAN_TYPE(after), which does so for a type's;
// - __GRIDSAN_OPERATORS_FOR_ONE and _TWO, unless the program brings its own operators.

#define __GRIDSAN_ONE __GRIDSAN_TYPE()
#define __GRIDSAN_TWO __GRIDSAN_TYPE(2)

#include "types.h"

#include "conversions.h"

#include "arithmetic.h"

#ifdef __CUDA__
#include "device.h"
#endif

#undef __GRIDSAN_TWO
#undef __GRIDSAN_ONE
#undef __GRIDSAN_OPERATORS_FOR_TWO
#undef __GRIDSAN_OPERATORS_FOR_ONE
#undef __GRIDSAN_TYPE
#undef __GRIDSAN_NAME
#undef __GRIDSAN_FORMAT
