// What the headers and gridsan's SYCL front end agree on. A source is compiled once, for the host. The front
// end then copies out whatever a kernel's entry can reach, and that copy is the device's code.
#pragma once

#include <cstddef>
#include <cstdint>

#include "operands.h"

/// True in the device's copy of a function, and false in the host's. A branch that tests the call directly is
/// folded before either copy is looked at, so the other side may hold anything.
extern "C" bool __gridsan_on_device() noexcept;

namespace sycl::detail {

// The front end finds these by name in the type of a closure, and makes a kernel's parameter of each. It goes
// by the name of the user's variable that holds it.

/// The start of a buffer in the device's memory.
template <class T>
struct GlobalPointer {
  T* address = nullptr;
};

/// An array that each work-group has one of. It has an address only in a kernel.
template <class T>
struct LocalPointer {
  T* address = nullptr;
};

/// An image, which the kernel takes for four channels of `Channel`.
template <class Channel, int Dimensions, bool Reads, bool Writes>
struct ImagePointer {
  void* address = nullptr;
};

/// The values of a command group's specialisation constants, which are known once it is submitted.
struct SpecializationPointer {
  const std::uint64_t* address = nullptr;
};

/// Stands for the name of a kernel that the program gives none.
struct Unnamed;

/// How a kernel is launched, which says what a launch of it may look like.
enum class KernelForm : int { single_task, range, nd_range };

/// What each work-item runs. `Kernel` is the user's function object, and `Closure` holds it. On the host, the
/// address of this function is that of the kernel's record.
template <class Name, class Kernel, KernelForm Form, int Dimensions, class Closure>
__attribute__((annotate("gridsan.kernel"))) void kernel_entry(const Closure& closure) {
  closure();
}

}  // namespace sycl::detail
