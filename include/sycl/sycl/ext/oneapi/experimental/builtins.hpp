#pragma once

#include <cstdio>

namespace sycl::ext::oneapi::experimental {

using ::printf;

}  // namespace sycl::ext::oneapi::experimental
