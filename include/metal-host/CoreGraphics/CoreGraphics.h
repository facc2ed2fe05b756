// Command-line programs include this because a Mac gives no default device without it.
#pragma once

#include <CoreGraphics/CGColorSpace.h>
#include <CoreGraphics/CGGeometry.h>
