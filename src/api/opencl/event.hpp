#pragma once

#include <CL/cl.h>

#include <atomic>
#include <memory>
#include <vector>

#include "api/opencl/queue.hpp"

namespace gridsan::opencl {

struct EventObject : HandleOf<cl_event> {
  static constexpr HandleType type{.name = "cl_event", .invalid = CL_INVALID_EVENT};

  std::shared_ptr<Context> context;
  std::shared_ptr<CommandQueue> queue;  ///< Null for a user event, whose `core` is a HostEvent.
  cl_command_type command = CL_COMMAND_USER;
  std::shared_ptr<Event> core;
  std::atomic<cl_int> user_status = CL_SUBMITTED;
};

/// The events of an `event_list`: at least one, and all of one context.
std::vector<std::shared_ptr<EventObject>> live_events(cl_uint count, const cl_event* list);

/// Fails the call unless a wait ended in success.
void require_completed(Event::Status status);

}  // namespace gridsan::opencl
