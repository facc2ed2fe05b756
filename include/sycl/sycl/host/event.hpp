#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "device.hpp"

namespace sycl {
namespace info {

enum class event_command_status { submitted, running, complete };

}  // namespace info

namespace detail {

struct EventRecord;

enum class Moment { submit, start, end };

}  // namespace detail

class event : public detail::OnBackend, public detail::Comparable<event> {
 public:
  /// One that is complete.
  event();
  explicit event(std::shared_ptr<const detail::EventRecord> record) : record_(std::move(record)) {}

  /// The standard lets it leave out the events that are complete, and keeping the rest would keep every
  /// event.
  std::vector<event> get_wait_list() { return {}; }
  void wait() const;
  void wait_and_throw() const;
  static void wait(const std::vector<event>& events);
  static void wait_and_throw(const std::vector<event>& events);

  template <class Descriptor>
  typename Descriptor::return_type get_info() const {
    return Descriptor::of(*this);
  }

  template <class Descriptor>
  std::uint64_t get_profiling_info() const {
    return time_of(Descriptor::moment);
  }

  info::event_command_status status() const;
  const detail::EventRecord& record() const { return *record_; }
  const void* identity() const { return record_.get(); }

 private:
  std::uint64_t time_of(detail::Moment moment) const;

  std::shared_ptr<const detail::EventRecord> record_;
};

}  // namespace sycl

template <>
struct std::hash<sycl::event> : sycl::detail::HashOfIdentity {};
