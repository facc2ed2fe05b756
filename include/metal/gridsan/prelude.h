// What a Metal source file has without any #include: the scalar and vector types, and `as_type`.
#pragma once

#define __HAVE_BFLOAT__ 1
#define __HAVE_SIMDGROUP_MATRIX__ 1

// The library has no debug information, so what it does is blamed on the line that calls it.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include "vector.h"
#pragma clang attribute pop
