// What a front end tells the rest of gridsan about a kernel.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "abi/image.hpp"

namespace gridsan {

using Dim3 = std::array<std::uint64_t, 3>;

constexpr std::uint64_t volume(const Dim3& size) { return size[0] * size[1] * size[2]; }

struct SourcePosition {
  std::string file;
  std::uint32_t line = 0;  ///< From 1; 0 if unknown.
  std::uint32_t column = 0;

  auto operator<=>(const SourcePosition&) const = default;
};

/// Where memory lives. `shared` is OpenCL's local and Metal's threadgroup memory.
enum class Space : std::uint8_t { thread, shared, global, constant };

enum class ScalarType : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f16, f32, f64, bf16 };

constexpr std::uint32_t size_of(ScalarType type) {
  constexpr std::array<std::uint32_t, 12> sizes{1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8, 2};
  return sizes.at(static_cast<std::size_t>(type));
}

/// A type, flattened to its scalars in order. Bytes that no scalar covers are padding. A union counts as
/// its first largest member, and `void` as one byte.
struct ValueLayout {
  struct Scalar {
    std::uint32_t offset;
    ScalarType type;
  };
  std::uint32_t size = 0;
  std::vector<Scalar> scalars;
};

enum class ParameterKind : std::uint8_t {
  value,    ///< Its own bytes.
  buffer,   ///< Eight bytes: a device address, or null.
  shared,   ///< Eight bytes, which the engine fills; the launch gives the array's size.
  image,    ///< Eight bytes: the image's device address.
  sampler,  ///< Eight bytes: GridsanSampler bits.
};

enum class ImageAccess : std::uint8_t { read, write, read_write };

struct Parameter {
  std::string name;
  std::string type_name;  ///< Without qualifiers: `float4*`.
  std::string spelling;   ///< As a user would declare it: `global const float4 *`.
  ParameterKind kind = ParameterKind::value;
  Space space = Space::thread;  ///< Of what it points to.
  std::uint32_t offset = 0;     ///< Its place in the argument block.
  std::uint32_t size = 0;
  /// The value's type, the pointee's, or four channels of the type that the kernel reads or writes.
  ValueLayout element;
  ImageShape image_shape = ImageShape::plane;
  ImageAccess image_access = ImageAccess::read;
  bool is_const = false;
  bool is_restrict = false;
  bool is_volatile = false;
  SourcePosition position;
  /// Where the API binds arguments by number, as in `[[buffer(2)]]`. Each kind counts by itself.
  std::optional<std::uint32_t> binding;
  bool is_reference = false;  ///< It is declared as one element, and not as an array of them.
};

/// A parameter that the launch itself fills, with an id or a size. It takes no place in the argument block.
struct IdParameter {
  std::string name;
  std::string type_name;  ///< `ushort2`
  std::string attribute;  ///< `thread_position_in_grid`
  /// How many dimensions it tells of; 0 for a linear index or count, which suits any launch.
  std::uint32_t components = 0;
  SourcePosition position;
};

struct KernelSignature {
  std::string name;
  std::string symbol;  ///< The function in the kernel IR, with one argument for each parameter.
  SourcePosition position;
  std::vector<Parameter> parameters;
  std::uint32_t argument_bytes = 0;  ///< The size of the argument block.
  std::optional<Dim3> required_group_size;
  std::optional<std::uint32_t> most_group_threads;  ///< A bound that the kernel declares.
  bool allows_non_uniform_groups = false;  ///< The program's half of the rule; the device has the other.
  std::string attributes;                  ///< As written in the source, for queries.
  std::optional<std::uint32_t> required_subgroup_size;
  std::vector<IdParameter> ids;
};

}  // namespace gridsan
