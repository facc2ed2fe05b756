#include "api/sycl/queue.hpp"

#include <cstdio>
#include <map>
#include <sycl/host/event.hpp>
#include <sycl/host/queue.hpp>

#include "api/sycl/host_watch.hpp"
#include "api/sycl/submit.hpp"

namespace sycl {

void detail::AsynchronousErrors::deliver() {
  const exception_list errors(std::exchange(*errors_.lock(), {}));
  if (errors.size() == 0) return;
  if (on_errors_) return on_errors_(errors);
  std::fflush(stdout);
  try {
    std::rethrow_exception(*errors.begin());
  } catch (...) {
    std::fputs("an asynchronous error arose in a queue that has no async_handler\n", stderr);
    std::terminate();  // It prints the exception that is being handled.
  }
}

context queue::default_context(const device& target) {
  return detail::lock_global<std::map<const void*, context>>()
      ->try_emplace(target.identity(), target)
      .first->second;
}

std::shared_ptr<detail::QueueRecord> queue::open(const context& owner, const device& target,
                                                 const async_handler& on_errors, bool is_in_order,
                                                 bool is_profiled) {
  using enum gridsan::QueueOrder;
  const auto close = [](const detail::QueueRecord* record) {
    if (record->errors->has_handler()) record->errors->deliver();
    delete record;
  };
  return {new detail::QueueRecord{
              owner, target, is_profiled,
              std::make_shared<detail::AsynchronousErrors>(on_errors ? on_errors : owner.error_handler()),
              detail::simulator().create_queue(is_in_order ? in_order : out_of_order)},
          close};
}

context queue::get_context() const { return record_->owner; }
device queue::get_device() const { return record_->target; }

event queue::submit_group(void (*call)(void* function, handler&), void* function) {
  detail::GroupRecord group{.target = record_->target};
  handler recorder(group);
  call(function, recorder);
  return event(std::make_shared<detail::EventRecord>(detail::submit(group, *record_)));
}

void queue::wait() {
  record_->commands->finish(gridsan::host_caller());
  detail::note_host_wait();
}

void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

void queue::throw_asynchronous() { record_->errors->deliver(); }

event::event() : record_(std::make_shared<detail::EventRecord>()) {}

void event::wait() const {
  if (record_->last) detail::wait_for({record_->last}, gridsan::host_caller());
}

void event::wait_and_throw() const {
  wait();
  if (record_->errors) record_->errors->deliver();
}

void event::wait(const std::vector<event>& events) {
  for (const event& each : events) each.wait();
}

void event::wait_and_throw(const std::vector<event>& events) {
  wait(events);
  for (const event& each : events) each.wait_and_throw();
}

info::event_command_status event::status() const {
  const bool is_waiting = record_->last && record_->last->poll() == gridsan::Event::Status::waiting;
  if (!is_waiting) detail::note_host_wait();
  return is_waiting ? info::event_command_status::submitted : info::event_command_status::complete;
}

std::uint64_t event::time_of(detail::Moment moment) const {
  if (!record_->is_profiled)
    detail::refuse("get_profiling_info", errc::invalid,
                   "the event's queue lacks the property enable_profiling");
  if (moment == detail::Moment::submit) return record_->first->times().submitted;
  wait();
  return moment == detail::Moment::start ? record_->first->times().started : record_->last->times().ended;
}

}  // namespace sycl
