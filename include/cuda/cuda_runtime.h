// The CUDA runtime's host API and, in a CUDA source file, all that device code may use without an include.
#pragma once

// Programs test for this, to learn whether the runtime API is declared.
#define __CUDA_RUNTIME_H__

#include "host_defines.h"

#ifdef __CUDA__
// First, before anything else includes the standard library.
#include "gridsan/standard_library.h"
#endif

#include "cuda_runtime_api.h"
#include "vector_functions.h"
#include "vector_types.h"

#ifdef __cplusplus
#include "cuda_runtime_host.h"
#endif

#ifdef __CUDA__
#include "device_launch_parameters.h"
#include "gridsan/address_spaces.h"
#include "gridsan/atomics.h"
#include "gridsan/cache_hints.h"
#include "gridsan/dpx.h"
#include "gridsan/integer.h"
#include "gridsan/math_overloads.h"
#include "gridsan/ordered_atomics.h"
#include "gridsan/relocatable.h"
#include "gridsan/surfaces.h"
#include "gridsan/textures.h"
#include "gridsan/warp.h"
#endif
