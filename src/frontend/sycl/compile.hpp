// The blobs of a SYCL program to kernel IR. This header is free of LLVM, and its functions are thread-safe.
//
// A kernel's argument block is its closure, and the parameters are that closure's parts in order of offset.
// The kernel reads them in place, so its function makes no use of its own arguments. A value that belongs to
// the headers has no name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/kernel_module.hpp"

namespace gridsan::sycl {

/// As in include/sycl/sycl/detail/device.hpp.
enum class KernelForm : std::uint8_t { single_task, range, nd_range };

/// The parameters that make up an accessor. Those after the first hold a 64-bit number for each dimension, in
/// SYCL's order. A local accessor has no extent and no offset.
struct AccessorParts {
  std::size_t pointer = 0;
  std::optional<std::size_t> range;
  std::optional<std::size_t> extent;  ///< Of its buffer.
  std::optional<std::size_t> offset;
};

struct KernelTraits {
  KernelForm form = KernelForm::nd_range;
  std::uint32_t dimensions = 1;
  std::vector<AccessorParts> accessors;
  std::optional<std::size_t> constants;  ///< The parameter that points to the specialisation constants.
  bool has_raw_pointers = false;         ///< Memory that no accessor orders may be reached.
  std::vector<int> aspects;              ///< That it declares it needs, as `sycl::aspect` numbers them.
};

struct DeviceCode {
  /// A kernel goes by its name class, else by its function object's class, else as `lambda at app.cpp:12`.
  /// Its axis 0 is SYCL's last dimension.
  KernelModule module;
  std::vector<KernelTraits> traits;  ///< For each kernel.
};

/// One kernel, in a launch whose closure holds some local accessor more than once.
struct Aliasing {
  std::string symbol;
  std::map<std::uint32_t, std::uint32_t> copies;  ///< The offset of each copy's pointer, and the original's.

  auto operator<=>(const Aliasing&) const = default;
};

/// The whole blob that starts at `start`. Throws std::runtime_error.
std::string_view blob_at(const void* start);

/// The kernels of one blob, with what they need of the SYCL_EXTERNAL functions of `others`. A function that
/// is defined nowhere is reported if a work-item calls it. Throws std::runtime_error.
DeviceCode compile(std::string_view blob, std::span<const std::string_view> others,
                   const Aliasing& aliasing = {});

}  // namespace gridsan::sycl
