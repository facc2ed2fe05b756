// Only the type that metal-cpp's declarations name.
#pragma once

#include <CoreFoundation/CoreFoundation.h>

typedef struct __IOSurface* IOSurfaceRef;
