#include "api/opencl/queue.hpp"

#include <span>

#include "api/opencl/call.hpp"
#include "api/opencl/event.hpp"
#include "api/opencl/platform.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

cl_command_queue create_queue(cl_context context, cl_device_id device, cl_command_queue_properties flags,
                              Properties<cl_queue_properties> properties) {
  auto queue = std::make_shared<CommandQueue>();
  queue->context = live<Context>(context, "context");
  live<DeviceObject>(device, "device");
  require((flags & ~limits::queue_properties) == 0, CL_INVALID_VALUE,
          "`properties` has the unknown bits {:#x}", flags & ~limits::queue_properties);
  const bool out_of_order = (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  queue->core = simulator().create_queue(out_of_order ? QueueOrder::out_of_order : QueueOrder::in_order);
  queue->flags = flags;
  queue->properties = std::move(properties);
  return publish(queue, host_caller());
}

void require_host_queue(cl_command_queue_properties flags, bool sized) {
  if ((flags & CL_QUEUE_ON_DEVICE) == 0) {
    require(!sized, CL_INVALID_VALUE, "CL_QUEUE_SIZE is given without CL_QUEUE_ON_DEVICE");
    return;
  }
  require((flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0, CL_INVALID_VALUE,
          "CL_QUEUE_ON_DEVICE is given without CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE");
  refuse(CL_INVALID_QUEUE_PROPERTIES,
         {.kind = Kind::unsupported, .message = "gridsan has no device-side queues"});
}

Info queue_info(const CommandQueue& queue, cl_command_queue_info name) {
  switch (name) {
    case CL_QUEUE_CONTEXT: return Info::of<cl_context>(queue.context->lend());
    case CL_QUEUE_DEVICE: return Info::of<cl_device_id>(the_device());
    case CL_QUEUE_REFERENCE_COUNT: return Info::of<cl_uint>(queue.reference_count());
    case CL_QUEUE_PROPERTIES: return Info::of<cl_command_queue_properties>(queue.flags);
    case CL_QUEUE_DEVICE_DEFAULT: return since(210, Info::of<cl_command_queue>(nullptr));
    case CL_QUEUE_PROPERTIES_ARRAY: return since(300, queue.properties.info());
    case CL_QUEUE_SIZE:
      decline(support().platform_version >= 200 ? CL_INVALID_COMMAND_QUEUE : CL_INVALID_VALUE);
    default: unknown_name();
  }
}

/// With no events to wait for, a marker or a barrier waits for all that came before it.
void enqueue_marker(cl_command_queue queue, cl_command_type type, cl_uint wait_count, const cl_event* waits,
                    cl_event* done) {
  Enqueue(queue, type, wait_count, waits, done)
      .submit(MarkerCommand{.waits_for_earlier = wait_count == 0, .holds_later = type == CL_COMMAND_BARRIER});
}

}  // namespace

Enqueue::Enqueue(cl_command_queue queue, cl_command_type type, cl_uint wait_count, const cl_event* waits,
                 cl_event* done)
    : queue_(live<CommandQueue>(queue, "command_queue")), type_(type), done_(done), caller_(host_caller()) {
  require_paired(waits, wait_count, "event_wait_list", CL_INVALID_EVENT_WAIT_LIST);
  for (cl_uint index = 0; index < wait_count; ++index) {
    const std::string argument = fmt::format("event_wait_list[{}]", index);
    after_.push_back(
        live_in<EventObject>(context(), waits[index], argument, CL_INVALID_EVENT_WAIT_LIST)->core);
  }
}

void Enqueue::submit(Command command, cl_bool blocking) {
  const std::shared_ptr<Event> core =
      queue_->core->submit(std::move(command), after_, current_call(), caller_);

  if (blocking != CL_FALSE) require_completed(core->wait(caller_));
  if (done_ != nullptr) {
    auto event = std::make_shared<EventObject>();
    event->context = queue_->context;
    event->queue = queue_;
    event->command = type_;
    event->core = core;
    *done_ = publish(event, caller_);
  }
}

extern "C" {

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] { return create_queue(context, device, properties, {}); });
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* properties,
                                                    cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    require_platform_version(200);
    const Properties<cl_queue_properties> list(properties, {CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE},
                                               CL_INVALID_VALUE);
    const cl_command_queue_properties flags = list.find(CL_QUEUE_PROPERTIES).value_or(0);
    require_host_queue(flags, list.find(CL_QUEUE_SIZE).has_value());
    return create_queue(context, device, flags, list);
  });
}

cl_int clRetainCommandQueue(cl_command_queue command_queue) {
  return api_call(__func__, [&] { retain<CommandQueue>(command_queue, "command_queue"); });
}

cl_int clReleaseCommandQueue(cl_command_queue command_queue) {
  return api_call(__func__, [&] { release<CommandQueue>(command_queue, "command_queue"); });
}

cl_int clGetCommandQueueInfo(cl_command_queue command_queue, cl_command_queue_info param_name,
                             size_t param_value_size, void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    queue_info(*live<CommandQueue>(command_queue, "command_queue"), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

// Commands start as soon as they can, so there is nothing to flush.
cl_int clFlush(cl_command_queue command_queue) {
  return api_call(__func__, [&] { live<CommandQueue>(command_queue, "command_queue"); });
}

cl_int clFinish(cl_command_queue command_queue) {
  return api_call(__func__,
                  [&] { live<CommandQueue>(command_queue, "command_queue")->core->finish(host_caller()); });
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                   const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    enqueue_marker(command_queue, CL_COMMAND_MARKER, num_events_in_wait_list, event_wait_list, event);
  });
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                    const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    enqueue_marker(command_queue, CL_COMMAND_BARRIER, num_events_in_wait_list, event_wait_list, event);
  });
}

cl_int clEnqueueMarker(cl_command_queue command_queue, cl_event* event) {
  return api_call(__func__, [&] {
    require_pointer(event, "event");
    enqueue_marker(command_queue, CL_COMMAND_MARKER, 0, nullptr, event);
  });
}

cl_int clEnqueueBarrier(cl_command_queue command_queue) {
  return api_call(__func__, [&] { enqueue_marker(command_queue, CL_COMMAND_BARRIER, 0, nullptr, nullptr); });
}

cl_int clEnqueueWaitForEvents(cl_command_queue command_queue, cl_uint num_events,
                              const cl_event* event_list) {
  return api_call(__func__, [&] {
    live<CommandQueue>(command_queue, "command_queue");
    live_events(num_events, event_list);
    enqueue_marker(command_queue, CL_COMMAND_BARRIER, num_events, event_list, nullptr);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
