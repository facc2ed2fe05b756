// The standard library, which is precompiled as a whole.
#pragma once

#include "prelude.h"

#define METAL_FUNC inline __attribute__((always_inline))

// The library has no debug information, so what it does is blamed on the line that calls it.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include "array.h"
#include "assert.h"
#include "graphics.h"
#include "integer.h"
#include "matrix.h"
#include "pack.h"
#include "simdgroup_matrix.h"
#include "synchronization.h"
#pragma clang attribute pop
