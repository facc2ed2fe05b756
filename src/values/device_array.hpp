// A buffer or an image that `gridsan launch` makes for a parameter.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/device.hpp"
#include "values/npy.hpp"
#include "values/scalars.hpp"

namespace gridsan {

class DeviceArray {
 public:
  /// Unwritten memory. `sides` is a buffer's length, or an image's size with the width first. The parameter
  /// must outlive the array. Throws InputError.
  DeviceArray(const Parameter& parameter, std::vector<std::uint64_t> sides, Device& device);
  /// Memory with the size and the values of `values`. Throws InputError.
  DeviceArray(const Parameter& parameter, const NpyArray& values, Device& device);
  /// An unwritten buffer with the object's size, which need not be whole elements. Throws InputError.
  static DeviceArray from_object(const Parameter& parameter, const MemoryObject& object, Device& device);

  /// See `write_fill`.
  std::string fill(std::string_view fill, const Bindings& names);

  [[nodiscard]] const Memory& memory() const { return memory_; }
  [[nodiscard]] const std::vector<std::uint64_t>& sides() const { return sides_; }

  /// `[1, 0.5, ?]`, where `?` was never written.
  [[nodiscard]] std::string format() const;
  [[nodiscard]] NpyArray to_npy() const;

 private:
  explicit DeviceArray(const Parameter& parameter) : parameter_(&parameter) {}

  [[nodiscard]] std::uint64_t elements() const;
  [[nodiscard]] ScalarSequence scalars() const { return {parameter_->element, elements()}; }
  [[nodiscard]] Storage& storage() const { return *memory_->storage; }

  const Parameter* parameter_;
  std::vector<std::uint64_t> sides_;
  Memory memory_;
};

}  // namespace gridsan
