// What stands behind a queue and an event.
#pragma once

#include <exception>
#include <memory>
#include <sycl/host/context.hpp>
#include <vector>

#include "api/sycl/call.hpp"

namespace sycl::detail {

/// What a queue's host tasks have thrown, until the program asks for it.
class AsynchronousErrors {
 public:
  explicit AsynchronousErrors(async_handler on_errors) : on_errors_(std::move(on_errors)) {}

  void add(std::exception_ptr error) { errors_.lock()->push_back(std::move(error)); }

  /// With no handler, an error ends the program.
  void deliver();

  [[nodiscard]] bool has_handler() const { return on_errors_ != nullptr; }

 private:
  async_handler on_errors_;
  gridsan::Guarded<std::vector<std::exception_ptr>> errors_;
};

struct QueueRecord {
  context owner;
  device target;
  bool is_profiled = false;
  std::shared_ptr<AsynchronousErrors> errors;
  std::shared_ptr<gridsan::Queue> commands;
};

/// All is null for an event that stands for no command group.
struct EventRecord {
  std::shared_ptr<gridsan::Event> first;
  std::shared_ptr<gridsan::Event> last;
  std::shared_ptr<AsynchronousErrors> errors;
  bool is_profiled = false;
};

}  // namespace sycl::detail
