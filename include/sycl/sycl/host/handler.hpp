// What a command group's function is given to say what the group needs and does.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <vector>

#include "../kernel/invoke.hpp"
#include "../kernel/nd_range.hpp"
#include "accessor.hpp"
#include "event.hpp"
#include "kernel_bundle.hpp"

namespace sycl {

/// There is no native API under the queue, so this tells only that.
class interop_handle : public detail::OnBackend {};

// A count, or a list in braces, can stand for a range, so each number of dimensions has its own overload.
#define __GRIDSAN_FOR_DIMENSIONS(F) F(1) F(2) F(3)

class handler {
  template <class... Rest>
  using IfNoOffset =
      std::enable_if_t<(sizeof...(Rest) > 0) && !(std::is_same_v<Rest, id<1>> || ...) &&
                           !(std::is_same_v<Rest, id<2>> || ...) && !(std::is_same_v<Rest, id<3>> || ...),
                       int>;

 public:
  explicit handler(detail::GroupRecord& record) : commands_(record) {}
  handler(const handler&) = delete;
  handler& operator=(const handler&) = delete;

  template <class T, int D, access_mode Mode, target Target, access::placeholder IsPlaceholder>
  void require(const accessor<T, D, Mode, Target, IsPlaceholder>& needed) {
    needed.bind(commands_);
  }

  void depends_on(const event& earlier);
  void depends_on(const std::vector<event>& earlier);
  void depends_on(std::initializer_list<event> earlier) { depends_on(std::vector<event>(earlier)); }

  template <class Name = detail::Unnamed, class Kernel>
  void single_task(const Kernel& function) {
    detail::single_task<Name>(start("single_task"), function);
  }

#define __GRIDSAN_PARALLEL_FOR(D)                                                 \
  template <class Name = detail::Unnamed, class... Rest, IfNoOffset<Rest...> = 0> \
  void parallel_for(range<D> size, const Rest&... rest) {                         \
    detail::parallel_for<Name>(start("parallel_for"), size, id<D>(), rest...);    \
  }                                                                               \
  template <class Name = detail::Unnamed, class Kernel>                           \
  void parallel_for(range<D> size, id<D> offset, const Kernel& function) {        \
    detail::parallel_for<Name>(start("parallel_for"), size, offset, function);    \
  }
  __GRIDSAN_FOR_DIMENSIONS(__GRIDSAN_PARALLEL_FOR)
#undef __GRIDSAN_PARALLEL_FOR

  template <class Name = detail::Unnamed, int D, class... Rest>
  void parallel_for(nd_range<D> shape, const Rest&... rest) {
    detail::parallel_for<Name>(start("parallel_for"), shape, rest...);
  }

  template <class Name = detail::Unnamed, int D, class Kernel>
  void parallel_for_work_group(range<D> groups, const Kernel& function) {
    detail::parallel_for_work_group<Name, D>(start("parallel_for_work_group"), groups, nullptr, function);
  }

  template <class Name = detail::Unnamed, int D, class Kernel>
  void parallel_for_work_group(range<D> groups, range<D> group_size, const Kernel& function) {
    detail::parallel_for_work_group<Name, D>(start("parallel_for_work_group"), groups, &group_size, function);
  }

  /// As in SYCL 1.2.1, where a kernel object says which build of the function is meant.
  template <class Name = detail::Unnamed, class... Rest>
  void parallel_for(const kernel&, const Rest&... rest) {
    parallel_for<Name>(rest...);
  }

  template <class Name = detail::Unnamed, class Kernel>
  void single_task(const kernel&, const Kernel& function) {
    single_task<Name>(function);
  }

  template <class Task>
  void host_task(Task&& task) {
    // The task may be one that can only be moved.
    add_host_task([held = std::make_shared<std::decay_t<Task>>(std::forward<Task>(task))] {
      if constexpr (std::is_invocable_v<Task&>)
        (*held)();
      else
        (*held)(interop_handle());
    });
  }

  void memcpy(void* to, const void* from, std::size_t bytes) {
    add_copy("memcpy", {from, bytes}, {to, bytes});
  }
  void memset(void* to, int value, std::size_t bytes) {
    const auto byte = static_cast<unsigned char>(value);
    add_fill("memset", {to, bytes}, &byte, 1);
  }
  void prefetch(const void* start, std::size_t bytes) { add_hint("prefetch", {start, bytes}); }
  void mem_advise(const void* start, std::size_t bytes, int) { add_hint("mem_advise", {start, bytes}); }

  template <class T>
  void copy(const T* from, T* to, std::size_t count) {
    add_copy("copy", {from, count * sizeof(T)}, {to, count * sizeof(T)});
  }

  template <class T>
  void fill(void* to, const T& pattern, std::size_t count) {
    add_fill("fill", {to, count * sizeof(T)}, std::addressof(pattern), sizeof(T));
  }

  template <class T, int D, access_mode Mode, target Target>
  void copy(const detail::BufferAccess<T, D, Mode, Target>& from, void* to) {
    add_copy("copy", box_of(from), {to, from.byte_size()});
  }

  template <class T, int D, access_mode Mode, target Target>
  void copy(const void* from, const detail::BufferAccess<T, D, Mode, Target>& to) {
    static_assert(Mode != access_mode::read, "the destination of a copy must be writable");
    add_copy("copy", {from, to.byte_size()}, box_of(to));
  }

  template <class T, int D, access_mode Mode, target Target, class Pointee>
  void copy(const detail::BufferAccess<T, D, Mode, Target>& from, std::shared_ptr<Pointee> to) {
    copy(from, to.get());
    keep(std::move(to));
  }

  template <class Pointee, class T, int D, access_mode Mode, target Target>
  void copy(std::shared_ptr<Pointee> from, const detail::BufferAccess<T, D, Mode, Target>& to) {
    copy(from.get(), to);
    keep(std::move(from));
  }

  template <class From, int FromD, access_mode FromMode, target FromTarget, class T, int D, access_mode Mode,
            target Target>
  void copy(const detail::BufferAccess<From, FromD, FromMode, FromTarget>& from,
            const detail::BufferAccess<T, D, Mode, Target>& to) {
    static_assert(Mode != access_mode::read, "the destination of a copy must be writable");
    add_copy("copy", box_of(from), box_of(to));
  }

  template <class T, int D, access_mode Mode, target Target>
  void fill(const detail::BufferAccess<T, D, Mode, Target>& to, const std::remove_cv_t<T>& pattern) {
    static_assert(Mode != access_mode::read, "the destination of a fill must be writable");
    add_fill("fill", box_of(to), std::addressof(pattern), sizeof(T));
  }

  template <class T, int D, access_mode Mode, target Target>
  void update_host(const detail::BufferAccess<T, D, Mode, Target>& source) {
    add_update(box_of(source));
  }

  template <auto& Id>
  void set_specialization_constant(const detail::ConstantType<Id>& value) {
    constants().set<Id>(value);
  }

  template <auto& Id>
  detail::ConstantType<Id> get_specialization_constant() {
    return detail::constant_in<Id>(constants().table().data());
  }

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable>& bundle);

 private:
  friend detail::Commands detail::commands_of(handler& group);

  /// A placeholder needs no `require` to take part in a copy.
  template <class Accessor>
  detail::Box box_of(const Accessor& used) {
    if (used.is_placeholder()) used.bind(commands_);
    return used.view().box();
  }

  /// Begins the group's one command. `call` is a literal.
  detail::Commands start(const char* call);
  void add_copy(const char* call, const detail::Box& from, const detail::Box& to);
  void add_fill(const char* call, const detail::Box& to, const void* pattern, std::size_t bytes);
  void add_hint(const char* call, const detail::Box& about);
  void add_update(const detail::Box& source);
  void add_host_task(std::function<void()> task);
  void keep(std::shared_ptr<const void> held);
  detail::Constants& constants();

  detail::Commands commands_;
};

}  // namespace sycl
