#pragma once

#include "api/sycl/group.hpp"
#include "api/sycl/queue.hpp"

namespace sycl::detail {

/// Hands a group's steps to the runtime, each after the one before, and the first after all that the group's
/// events and accessors say. Throws sycl::exception.
EventRecord submit(GroupRecord& group, const QueueRecord& queue);

}  // namespace sycl::detail
