// Rules about a kernel's parameters that are the same in every language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "abi/signature.hpp"

namespace gridsan {

constexpr bool is_integer(ScalarType type) { return type <= ScalarType::u64; }

constexpr bool is_signed_integer(ScalarType type) {
  using enum ScalarType;
  return type == i8 || type == i16 || type == i32 || type == i64;
}

/// Whether a launch gives the parameter as its own numbers, and not as an array. A `constant T&` is a buffer
/// to a host, but to the kernel's author it is a value.
inline bool is_given_by_value(const Parameter& parameter) {
  return parameter.kind == ParameterKind::value ||
         (parameter.is_reference && parameter.space == Space::constant);
}

/// The sides that an image of this shape has, its layers included.
constexpr std::size_t side_count(ImageShape shape) {
  if (shape == ImageShape::line || shape == ImageShape::line_buffer) return 1;
  return shape == ImageShape::plane || shape == ImageShape::line_array ? 2 : 3;
}

/// The `element` of an image parameter.
inline ValueLayout texel_of(ScalarType channel) {
  const std::uint32_t size = size_of(channel);
  return {4 * size, {{0, channel}, {size, channel}, {2 * size, channel}, {3 * size, channel}}};
}

/// Gives the parameter the next place in the argument block that is a multiple of `alignment`.
inline void append_parameter(KernelSignature& kernel, Parameter parameter, std::uint32_t alignment) {
  parameter.offset = (kernel.argument_bytes + alignment - 1) / alignment * alignment;
  kernel.argument_bytes = parameter.offset + parameter.size;
  kernel.parameters.push_back(std::move(parameter));
}

}  // namespace gridsan
