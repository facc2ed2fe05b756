// SYCL 2020, with what it keeps of SYCL 1.2.1.
#pragma once

// Programs count on these, which other implementations happen to include.
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

#include "ext/oneapi/all.hpp"
#include "host/attributes.hpp"
#include "host/buffer.hpp"
#include "host/copyable.hpp"
#include "host/info.hpp"
#include "host/local_accessor.hpp"
#include "host/queue.hpp"
#include "host/usm.hpp"
#include "kernel/all.hpp"

#define SYCL_IMPLEMENTATION_GRIDSAN 1
#define SYCL_FEATURE_SET_FULL 1
#define __SYCL_SINGLE_SOURCE__ 1
