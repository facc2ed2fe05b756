// The driver API's header. Many programs include it and use the runtime API alone, which is all that gridsan
// has.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

typedef unsigned long long CUdeviceptr;
typedef int CUdevice;
typedef struct CUstream_st* CUstream;
typedef struct CUevent_st* CUevent;
