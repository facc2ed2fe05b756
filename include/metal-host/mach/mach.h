// The clock, and the types that metal-cpp's declarations name.
#pragma once

#include <mach/mach_time.h>

typedef int kern_return_t;
typedef unsigned task_id_token_t;
