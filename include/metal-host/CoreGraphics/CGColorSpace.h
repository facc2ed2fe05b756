// Only the type that metal-cpp's declarations name.
#pragma once

typedef struct CGColorSpace* CGColorSpaceRef;
