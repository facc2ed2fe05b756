// What a command group records. Its steps run one after another once the group is submitted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>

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

/// Its address stands for the type.
template <class T>
inline constexpr char key_of = 0;

/// Lets the program ask for a kernel by name before it has launched it.
bool register_kernel(const void* name_key, const void* entry);

template <class Name, auto Entry>
inline const bool is_registered = register_kernel(&key_of<Name>, reinterpret_cast<const void*>(Entry));

/// Rows of bytes, in a buffer or wherever a pointer leads.
struct Box {
  const void* start = nullptr;
  std::size_t row_bytes = 0;
  std::size_t rows = 1;
  std::size_t slices = 1;
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;

  std::size_t bytes() const { return row_bytes * rows * slices; }
};

class Commands {
 public:
  explicit Commands(GroupRecord& record) : record_(&record) {}

  /// Runs `closure()` in each work-item. The closure travels as bytes. Throws sycl::exception if the device
  /// does not take the launch.
  template <class Name, class Kernel, KernelForm Form, int Dimensions, class Closure>
  void launch(const Shape& shape, const Closure& closure) {
    using Key = std::conditional_t<std::is_same_v<Name, Unnamed>, Kernel, Name>;
    constexpr auto entry = &kernel_entry<Name, Kernel, Form, Dimensions, Closure>;
    static_cast<void>(is_registered<Key, entry>);
    launch_entry(reinterpret_cast<const void*>(entry), std::addressof(closure), shape);
  }

  /// Orders the group after the commands that conflict with this use of the Storage at `device_address`.
  void require(const void* device_address, bool writes);

  /// Says that the group has no use for what these bytes of a Storage hold.
  void discard(const Box& box);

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
