// NumPy's file format for one array.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "abi/signature.hpp"

namespace gridsan {

struct NpyArray {
  ValueLayout element;  ///< One scalar, or the fields of a record.
  std::vector<std::uint64_t> shape;
  std::vector<std::byte> data;  ///< In the host's byte order, and with the last index changing fastest.

  [[nodiscard]] std::uint64_t elements() const { return data.size() / element.size; }
};

/// Takes either byte order and either index order. Throws InputError.
NpyArray parse_npy(std::string_view file);

/// `array.element` must have no padding.
std::string format_npy(const NpyArray& array);

}  // namespace gridsan
