// What a command group records. Its steps run one after another once the group is submitted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "device.hpp"

namespace sycl {
class handler;
}

namespace sycl::detail {

struct GroupRecord;

/// In SYCL's order: the last dimension, which varies fastest, becomes the engine's axis 0.
struct Shape {
  std::size_t global[3] = {1, 1, 1};
  std::size_t local[3] = {1, 1, 1};  ///< Of an nd_range. For the other forms the device chooses.
  std::size_t offset[3] = {0, 0, 0};
};

/// Memory that lasts until the command group has run.
struct Scratch {
  void* device;
  void* host;  ///< For `afterwards`.
};

class Commands {
 public:
  explicit Commands(GroupRecord& record) : record_(&record) {}

  /// Runs `closure()` in each work-item. The closure travels as bytes. Throws sycl::exception if the device
  /// does not take the launch.
  template <class Name, class Kernel, KernelForm Form, int Dimensions, class Closure>
  void launch(const Shape& shape, const Closure& closure) {
    launch_entry(reinterpret_cast<const void*>(&kernel_entry<Name, Kernel, Form, Dimensions, Closure>),
                 std::addressof(closure), shape);
  }

  /// Orders the group after the commands that conflict with this use of the Storage at `device_address`.
  void require(const void* device_address, bool writes);

  template <class T>
  LocalPointer<T> local_array(std::size_t count) {
    return {static_cast<T*>(add_local_array(count, sizeof(T)))};
  }

  /// It starts as zeros.
  Scratch scratch(std::size_t bytes);

  /// Adds a step that the host runs.
  void afterwards(std::function<void()> action);

  GroupRecord& record() const { return *record_; }

 private:
  void launch_entry(const void* entry, const void* closure, const Shape& shape);
  void* add_local_array(std::size_t count, std::size_t element_bytes);

  GroupRecord* record_;
};

/// Needs no more than the declaration of `handler`.
Commands commands_of(handler& group);

}  // namespace sycl::detail
