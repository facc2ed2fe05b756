// An old name for part of cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"
