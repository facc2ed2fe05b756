#pragma once

#include <CoreFoundation/CoreFoundation.h>

GRIDSAN_EXTERN CFTimeInterval CACurrentMediaTime(void);
