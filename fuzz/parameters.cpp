#include "parameters.hpp"

#include <algorithm>

#include "findings/collector.hpp"

namespace gridsan::fuzz {
namespace {

std::uint32_t aligned(std::uint32_t offset, std::uint32_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

Parameter make(const char* name, ParameterKind kind, std::initializer_list<ScalarType> members) {
  ValueLayout layout;
  std::uint32_t alignment = 1;
  for (const ScalarType type : members) {
    layout.scalars.push_back({.offset = aligned(layout.size, size_of(type)), .type = type});
    layout.size = layout.scalars.back().offset + size_of(type);
    alignment = std::max(alignment, size_of(type));
  }
  layout.size = aligned(std::max(layout.size, 1U), alignment);
  return {
      .name = name, .kind = kind, .size = kind == ParameterKind::value ? layout.size : 8, .element = layout};
}

Parameter shaped(ImageShape shape, Parameter image) {
  image.image_shape = shape;
  return image;
}

Parameter by_reference(Parameter buffer) {
  buffer.is_reference = true;
  buffer.space = Space::constant;
  return buffer;
}

}  // namespace

const std::vector<Parameter>& parameters() {
  using enum ParameterKind;
  using enum ScalarType;
  static const std::vector<Parameter> all{
      make("int", value, {i32}),
      make("ulong", value, {u64}),
      make("double", value, {f64}),
      make("struct", value, {i8, f16, i64, bf16}),
      make("nothing", value, {}),
      make("floats", buffer, {f32}),
      make("shorts", buffer, {u16, u16, u16}),
      make("structs", buffer, {u8, f32, i16, bf16}),
      make("nothings", buffer, {}),
      by_reference(make("reference", buffer, {u32, f32})),
      make("local", shared, {f64, f64}),
      make("plane", image, {f16, f16, f16, f16}),
      shaped(ImageShape::line_array, make("lines", image, {u8, u8, u8, u8})),
      shaped(ImageShape::volume, make("depths", image, {f32})),
      make("sampler", sampler, {}),
  };
  return all;
}

KernelSignature kernel_with(std::vector<Parameter> parameters) {
  KernelSignature kernel{.name = "k", .parameters = std::move(parameters)};
  for (Parameter& parameter : kernel.parameters) {
    parameter.offset = kernel.argument_bytes;
    kernel.argument_bytes += aligned(parameter.size, 8);
  }
  return kernel;
}

Device& small_device() {
  static Collector findings;
  static Device device(opencl_rules, {.device_overrides = "memory.allocation = 512\n", .workers = 1},
                       findings);
  return device;
}

}  // namespace gridsan::fuzz
