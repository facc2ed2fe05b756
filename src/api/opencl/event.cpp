#include "api/opencl/event.hpp"

#include <chrono>
#include <future>
#include <thread>

#include "api/opencl/call.hpp"
#include "api/opencl/platform.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

using EventCallback = void(CL_CALLBACK*)(cl_event, cl_int, void*);

cl_int execution_status(const EventObject& event) {
  const Event::Status status = event.core->poll();
  if (status == Event::Status::waiting) return event.queue ? CL_QUEUED : CL_SUBMITTED;
  if (status == Event::Status::complete) return CL_COMPLETE;
  return event.queue ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : event.user_status.load();
}

/// Here a command has usually finished before its callback is set. Programs set one while they hold a lock
/// that it takes, so it gets a thread of its own, as on a device. Programs also count on it having run by
/// the time they have waited for the event, so it is given a moment to return; but not by another
/// callback, as the threads of a long chain would pile up.
void call_back(std::function<void()> callback) {
  constexpr std::chrono::milliseconds patience{100};
  static thread_local bool in_callback = false;
  std::packaged_task<void()> task([callback = std::move(callback)] {
    in_callback = true;
    callback();
  });
  const std::future<void> returned = task.get_future();
  std::thread(std::move(task)).detach();
  if (!in_callback) returned.wait_for(patience);
}

void set_callback(const std::shared_ptr<EventObject>& event, cl_int awaited, EventCallback notify,
                  void* user_data) {
  if (!event->queue && awaited == CL_SUBMITTED) {
    call_back([=] { notify(event->lend(), awaited, user_data); });
    return;
  }
  event->core->on_finish([=](Event::Status status) {
    const cl_int told = status == Event::Status::failed ? execution_status(*event) : awaited;
    call_back([=] { notify(event->lend(), told, user_data); });
  });
}

Info event_info(const EventObject& event, cl_event_info name) {
  switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
      return Info::of<cl_command_queue>(event.queue ? event.queue->lend() : nullptr);
    case CL_EVENT_CONTEXT: return Info::of<cl_context>(event.context->lend());
    case CL_EVENT_COMMAND_TYPE: return Info::of<cl_command_type>(event.command);
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return Info::of<cl_int>(execution_status(event));
    case CL_EVENT_REFERENCE_COUNT: return Info::of<cl_uint>(event.reference_count());
    default: unknown_name();
  }
}

Info profiling_info(const EventObject& event, cl_profiling_info name) {
  if (event.queue && (event.queue->flags & CL_QUEUE_PROFILING_ENABLE) == 0)
    refuse(CL_PROFILING_INFO_NOT_AVAILABLE,
           {.message = "the queue of `event` does not record times",
            .mentions = {{event.queue->created(), "the queue was created here"}}});
  if (!event.queue || execution_status(event) != CL_COMPLETE) decline(CL_PROFILING_INFO_NOT_AVAILABLE);
  const Event::Times times = event.core->times();
  switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:
    case CL_PROFILING_COMMAND_SUBMIT: return Info::of<cl_ulong>(times.submitted);
    case CL_PROFILING_COMMAND_START: return Info::of<cl_ulong>(times.started);
    case CL_PROFILING_COMMAND_END: return Info::of<cl_ulong>(times.ended);
    case CL_PROFILING_COMMAND_COMPLETE: return since(200, Info::of<cl_ulong>(times.ended));
    default: unknown_name();
  }
}

}  // namespace

std::vector<std::shared_ptr<EventObject>> live_events(cl_uint count, const cl_event* list) {
  require(count > 0, CL_INVALID_VALUE, "`num_events` is 0");
  require_pointer(list, "event_list");
  std::vector events{live<EventObject>(*list, "event_list[0]")};
  for (cl_uint index = 1; index < count; ++index)
    events.push_back(
        live_in<EventObject>(*events.front()->context, list[index], fmt::format("event_list[{}]", index)));
  return events;
}

void require_completed(Event::Status status) {
  if (status == Event::Status::failed) decline(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  if (status == Event::Status::waiting) decline(CL_OUT_OF_RESOURCES);  // The wait has reported a hang.
}

extern "C" {

cl_event clCreateUserEvent(cl_context context, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    const LazyLocation caller = host_caller();
    auto event = std::make_shared<EventObject>();
    event->context = live<Context>(context, "context");
    event->core = simulator().create_host_event(caller);
    return publish(event, caller);
  });
}

cl_int clSetUserEventStatus(cl_event event, cl_int execution_status) {
  return api_call(__func__, [&] {
    const auto object = live<EventObject>(event, "event");
    const auto host_event = object->queue ? nullptr : std::static_pointer_cast<HostEvent>(object->core);
    if (!host_event)
      refuse(CL_INVALID_EVENT, {.message = "`event` is a command's, not a user event",
                                .mentions = {{object->created(), "created here"}},
                                .help = "pass an event from clCreateUserEvent"});
    require(execution_status <= CL_COMPLETE, CL_INVALID_VALUE,
            "`execution_status` is {}, but must be CL_COMPLETE or negative", execution_status);
    cl_int before = CL_SUBMITTED;
    require(object->user_status.compare_exchange_strong(before, execution_status), CL_INVALID_OPERATION,
            "the status of `event` has been set before");
    host_event->finish(execution_status == CL_COMPLETE ? Event::Status::complete : Event::Status::failed);
  });
}

cl_int clWaitForEvents(cl_uint num_events, const cl_event* event_list) {
  return api_call(__func__, [&] {
    const LazyLocation caller = host_caller();
    Event::Status outcome = Event::Status::complete;
    for (const auto& event : live_events(num_events, event_list))
      if (const Event::Status status = event->core->wait(caller); status != Event::Status::complete)
        outcome = status;
    require_completed(outcome);
  });
}

cl_int clSetEventCallback(cl_event event, cl_int command_exec_callback_type, EventCallback pfn_notify,
                          void* user_data) {
  return api_call(__func__, [&] {
    const auto object = live<EventObject>(event, "event");
    require(pfn_notify != nullptr, CL_INVALID_VALUE, "`pfn_notify` is null");
    require(command_exec_callback_type >= CL_COMPLETE && command_exec_callback_type <= CL_SUBMITTED,
            CL_INVALID_VALUE, "`command_exec_callback_type` is not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE");
    set_callback(object, command_exec_callback_type, pfn_notify, user_data);
  });
}

cl_int clRetainEvent(cl_event event) {
  return api_call(__func__, [&] { retain<EventObject>(event, "event"); });
}

cl_int clReleaseEvent(cl_event event) {
  return api_call(__func__, [&] { release<EventObject>(event, "event"); });
}

cl_int clGetEventInfo(cl_event event, cl_event_info param_name, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    event_info(*live<EventObject>(event, "event"), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name, size_t param_value_size,
                               void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    profiling_info(*live<EventObject>(event, "event"), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
