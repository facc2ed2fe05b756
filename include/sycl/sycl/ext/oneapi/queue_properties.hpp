// Hints for a queue. None changes what its commands may do.
#pragma once

#include "../../host/property.hpp"

#define SYCL_EXT_ONEAPI_QUEUE_PRIORITY 1

namespace sycl::ext::oneapi::property::queue {

struct discard_events : sycl::detail::Property {};
struct priority_high : sycl::detail::Property {};
struct priority_low : sycl::detail::Property {};
struct priority_normal : sycl::detail::Property {};

}  // namespace sycl::ext::oneapi::property::queue
