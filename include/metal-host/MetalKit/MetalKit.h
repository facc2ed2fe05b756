// For programs that reach Metal through it. It has no views and no loaders.
#pragma once

#include <Metal/Metal.h>
#include <QuartzCore/QuartzCore.h>
#include <simd/simd.h>
