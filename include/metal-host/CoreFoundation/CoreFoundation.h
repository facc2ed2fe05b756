// Programs rely on this for much of the C library too.
#pragma once

#include <Availability.h>
#include <Block.h>
#include <TargetConditionals.h>
#include <assert.h>
#include <ctype.h>
#include <dispatch/dispatch.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef uint8_t UInt8, Byte, Boolean;
typedef uint16_t UInt16;
typedef uint32_t UInt32;
typedef uint64_t UInt64;
typedef int8_t SInt8;
typedef int16_t SInt16;
typedef int32_t SInt32;
typedef int64_t SInt64;
typedef float Float32;
typedef double Float64;

typedef const void* CFTypeRef;
typedef const struct __CFString* CFStringRef;
typedef double CFTimeInterval;
typedef CFTimeInterval CFAbsoluteTime;

GRIDSAN_EXTERN CFTypeRef CFRetain(CFTypeRef object);
GRIDSAN_EXTERN void CFRelease(CFTypeRef object);
GRIDSAN_EXTERN CFAbsoluteTime CFAbsoluteTimeGetCurrent(void);
GRIDSAN_EXTERN CFStringRef __CFStringMakeConstantString(const char* text);
