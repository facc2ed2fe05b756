#pragma once

#include <CL/cl.h>

#include <memory>
#include <vector>

#include "api/opencl/context.hpp"
#include "runtime/queue.hpp"

namespace gridsan::opencl {

struct CommandQueue : HandleOf<cl_command_queue> {
  static constexpr HandleType type{.name = "cl_command_queue", .invalid = CL_INVALID_COMMAND_QUEUE};

  std::shared_ptr<Context> context;
  std::shared_ptr<Queue> core;
  cl_command_queue_properties flags = 0;
  Properties<cl_queue_properties> properties;
};

/// One clEnqueue… call: what all of them check and hand out.
class Enqueue {
 public:
  Enqueue(cl_command_queue queue, cl_command_type type, cl_uint wait_count, const cl_event* waits,
          cl_event* done);

  [[nodiscard]] const std::shared_ptr<CommandQueue>& queue() const { return queue_; }
  [[nodiscard]] const Context& context() const { return *queue_->context; }
  [[nodiscard]] const LazyLocation& caller() const { return caller_; }

  /// Submits the command, and waits for it if `blocking` is set.
  void submit(Command command, cl_bool blocking = CL_FALSE);

 private:
  std::shared_ptr<CommandQueue> queue_;
  cl_command_type type_;
  cl_event* done_;
  LazyLocation caller_;
  std::vector<std::shared_ptr<Event>> after_;
};

}  // namespace gridsan::opencl
