// What was an extension before SYCL 2020 took it in.
#pragma once

#include "../../kernel/atomic.hpp"
#include "../../kernel/functional.hpp"
#include "../../kernel/group.hpp"

namespace sycl::ext::oneapi {

using sycl::atomic_fence, sycl::atomic_ref, sycl::memory_order, sycl::memory_scope, sycl::sub_group;
using sycl::bit_and, sycl::bit_or, sycl::bit_xor, sycl::maximum, sycl::minimum, sycl::multiplies, sycl::plus;

}  // namespace sycl::ext::oneapi
