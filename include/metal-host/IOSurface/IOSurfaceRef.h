// Only the types that metal-cpp's declarations name.
#pragma once

#include <CoreFoundation/CoreFoundation.h>

typedef struct __IOSurface* IOSurfaceRef;
typedef int kern_return_t;
typedef unsigned task_id_token_t;
