#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

#include "context.hpp"
#include "event.hpp"
#include "handler.hpp"

namespace sycl {
namespace detail {

struct QueueRecord;

/// The events that a queue's shortcut waits for, however the call gives them.
struct Dependencies {
  Dependencies() = default;
  Dependencies(const event& one) : events{one} {}
  Dependencies(const std::vector<event>& all) : events(all) {}
  Dependencies(std::initializer_list<event> all) : events(all) {}

  std::vector<event> events;
};

template <class First, class... Rest>
struct IfNoDependencies : std::enable_if<!std::is_convertible_v<const First&, Dependencies>, int> {};

}  // namespace detail

class queue : public detail::OnBackend, public detail::WithProperties, public detail::Comparable<queue> {
  using Properties = const property_list&;
  using After = const detail::Dependencies&;

 public:
  explicit queue(Properties properties = {}) : queue(device(), properties) {}
  explicit queue(const async_handler& on_errors, Properties properties = {})
      : queue(device(), on_errors, properties) {}
  explicit queue(const device& target, Properties properties = {})
      : queue(target, async_handler(), properties) {}
  explicit queue(const device& target, const async_handler& on_errors, Properties properties = {})
      : queue(default_context(target), target, on_errors, properties) {}
  explicit queue(const context& owner, const device& target, Properties properties = {})
      : queue(owner, target, async_handler(), properties) {}
  explicit queue(const context& owner, const device& target, const async_handler& on_errors,
                 Properties properties = {})
      : WithProperties(properties),
        record_(open(owner, target, on_errors, is_in_order(),
                     has_property<property::queue::enable_profiling>())) {}

  template <class Selector, detail::IfSelectorAlone<Selector> = 0>
  explicit queue(const Selector& selector, Properties properties = {})
      : queue(device(selector), properties) {}
  template <class Selector, detail::IfSelectorAlone<Selector> = 0>
  explicit queue(const Selector& selector, const async_handler& on_errors, Properties properties = {})
      : queue(device(selector), on_errors, properties) {}
  template <class Selector, detail::IfSelectorAlone<Selector> = 0>
  explicit queue(const context& owner, const Selector& selector, Properties properties = {})
      : queue(owner, device(selector), properties) {}
  template <class Selector, detail::IfSelectorAlone<Selector> = 0>
  explicit queue(const context& owner, const Selector& selector, const async_handler& on_errors,
                 Properties properties = {})
      : queue(owner, device(selector), on_errors, properties) {}

  context get_context() const;
  device get_device() const;
  bool is_in_order() const { return has_property<property::queue::in_order>(); }

  template <class Descriptor>
  typename Descriptor::return_type get_info() const {
    return Descriptor::of(*this);
  }

  template <class Function>
  event submit(Function function) {
    return submit_group([](void* held, handler& group) { (*static_cast<Function*>(held))(group); },
                        &function);
  }

  /// What one queue refuses, the other would too.
  template <class Function>
  event submit(Function function, const queue&) {
    return submit(std::move(function));
  }

  void wait();
  void wait_and_throw();
  void throw_asynchronous();

  template <class Name = detail::Unnamed, class Kernel>
  event single_task(const Kernel& function) {
    return single_task<Name>({}, function);
  }

  template <class Name = detail::Unnamed, class Kernel>
  event single_task(After earlier, const Kernel& function) {
    return submit_after(earlier, [&](handler& group) { group.single_task<Name>(function); });
  }

#define __GRIDSAN_SHORTCUTS(Shape)                                                                          \
  template <class Name = detail::Unnamed, class... Rest,                                                    \
            typename detail::IfNoDependencies<Rest...>::type = 0>                                           \
  event parallel_for(Shape shape, const Rest&... rest) {                                                    \
    return submit([&](handler& group) { group.parallel_for<Name>(shape, rest...); });                       \
  }                                                                                                         \
  template <class Name = detail::Unnamed, class First, class... Rest>                                       \
  event parallel_for(Shape shape, After earlier, const First& first, const Rest&... rest) {                 \
    return submit_after(earlier, [&](handler& group) { group.parallel_for<Name>(shape, first, rest...); }); \
  }
#define __GRIDSAN_RANGE_SHORTCUTS(D) __GRIDSAN_SHORTCUTS(range<D>)
  __GRIDSAN_FOR_DIMENSIONS(__GRIDSAN_RANGE_SHORTCUTS)
#undef __GRIDSAN_RANGE_SHORTCUTS
#undef __GRIDSAN_SHORTCUTS
#undef __GRIDSAN_FOR_DIMENSIONS

  template <class Name = detail::Unnamed, int D, class... Rest,
            typename detail::IfNoDependencies<Rest...>::type = 0>
  event parallel_for(nd_range<D> shape, const Rest&... rest) {
    return submit([&](handler& group) { group.parallel_for<Name>(shape, rest...); });
  }

  template <class Name = detail::Unnamed, int D, class First, class... Rest>
  event parallel_for(nd_range<D> shape, After earlier, const First& first, const Rest&... rest) {
    return submit_after(earlier, [&](handler& group) { group.parallel_for<Name>(shape, first, rest...); });
  }

  event memcpy(void* to, const void* from, std::size_t bytes, After earlier = {}) {
    return submit_after(earlier, [&](handler& group) { group.memcpy(to, from, bytes); });
  }

  event memset(void* to, int value, std::size_t bytes, After earlier = {}) {
    return submit_after(earlier, [&](handler& group) { group.memset(to, value, bytes); });
  }

  event prefetch(const void* start, std::size_t bytes, After earlier = {}) {
    return submit_after(earlier, [&](handler& group) { group.prefetch(start, bytes); });
  }

  event mem_advise(const void* start, std::size_t bytes, int advice, After earlier = {}) {
    return submit_after(earlier, [&](handler& group) { group.mem_advise(start, bytes, advice); });
  }

  template <class T>
  event copy(const T* from, T* to, std::size_t count, After earlier = {}) {
    return submit_after(earlier, [&](handler& group) { group.copy(from, to, count); });
  }

  template <class T>
  event fill(void* to, const T& pattern, std::size_t count, After earlier = {}) {
    return submit_after(earlier, [&](handler& group) { group.fill(to, pattern, count); });
  }

  // These take placeholder accessors.

  template <class From, class To>
  event copy(const From& from, const To& to) {
    return submit([&](handler& group) { group.copy(from, to); });
  }

  template <class Accessor, class T>
  event fill(const Accessor& to, const T& pattern) {
    return submit([&](handler& group) { group.fill(to, pattern); });
  }

  template <class Accessor>
  event update_host(const Accessor& source) {
    return submit([&](handler& group) { group.update_host(source); });
  }

  const void* identity() const { return record_.get(); }

 private:
  static context default_context(const device& target);
  static std::shared_ptr<detail::QueueRecord> open(const context& owner, const device& target,
                                                   const async_handler& on_errors, bool is_in_order,
                                                   bool is_profiled);
  event submit_group(void (*call)(void* function, handler&), void* function);

  template <class Function>
  event submit_after(After earlier, const Function& function) {
    return submit([&](handler& group) {
      group.depends_on(earlier.events);
      function(group);
    });
  }

  std::shared_ptr<detail::QueueRecord> record_;
};

}  // namespace sycl

template <>
struct std::hash<sycl::queue> : sycl::detail::HashOfIdentity {};
