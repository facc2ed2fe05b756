// The steady clock, which here ticks in nanoseconds.
#pragma once

#include <objc/objc.h>

typedef struct mach_timebase_info {
  uint32_t numer;
  uint32_t denom;
} mach_timebase_info_data_t, *mach_timebase_info_t;

GRIDSAN_EXTERN uint64_t mach_absolute_time(void);
GRIDSAN_EXTERN int mach_timebase_info(mach_timebase_info_t ratio);
