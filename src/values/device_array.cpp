#include "values/device_array.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <new>
#include <numeric>
#include <utility>

#include "abi/parameters.hpp"
#include "support/host_memory.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "values/fill.hpp"

namespace gridsan {
namespace {

ChannelType channel_type(ScalarType type) {
  switch (type) {
    case ScalarType::i8: return ChannelType::sint8;
    case ScalarType::u8: return ChannelType::uint8;
    case ScalarType::i16: return ChannelType::sint16;
    case ScalarType::u16: return ChannelType::uint16;
    case ScalarType::i32: return ChannelType::sint32;
    case ScalarType::u32: return ChannelType::uint32;
    case ScalarType::f16: return ChannelType::float16;
    case ScalarType::f32: return ChannelType::float32;
    default: throw InputError("an image has no channels of 64 bits");
  }
}

ImageLayout image_layout(const Parameter& parameter, std::vector<std::uint64_t> sides) {
  if (std::ranges::min(sides) == 0) throw InputError("an image cannot be empty");
  if (parameter.image_shape == ImageShape::line_array) sides.insert(sides.begin() + 1, 1);
  sides.resize(3, 1);
  ImageLayout layout{
      .shape = parameter.image_shape,
      .order = parameter.element.scalars.size() == 1 ? ChannelOrder::depth : ChannelOrder::rgba,
      .type = channel_type(parameter.element.scalars.at(0).type),
      .width = sides[0],
      .height = sides[1],
      .depth = sides[2]};
  layout.row_pitch = layout.width * layout.texel_bytes();
  layout.slice_pitch = layout.height * layout.row_pitch;
  return layout;
}

/// The size that a parameter's memory needs, to hold these values.
std::vector<std::uint64_t> sides_for(const Parameter& parameter, const NpyArray& values) {
  const std::uint64_t each = parameter.element.scalars.size();
  const std::uint64_t numbers = ScalarSequence(values.element, values.elements()).size();
  if (parameter.kind == ParameterKind::buffer) {
    if (each != 0 && numbers % each == 0) return {numbers / each};
    throw InputError(
        fmt::format("the file has {}, but each element takes {}", counted(numbers, "number"), each));
  }
  const std::size_t sides = side_count(parameter.image_shape);
  if (values.element.scalars.size() != 1 || values.shape.size() != sides + 1 || values.shape.back() != each) {
    throw InputError(fmt::format("the array's shape is ({}), but this image needs {} and then {}",
                                 fmt::join(values.shape, ", "), counted(sides, "side"),
                                 counted(each, "channel")));
  }
  return {values.shape.rbegin() + 1, values.shape.rend()};
}

[[noreturn]] void refuse_size(const DeviceProfile& profile) {
  throw InputError(fmt::format("that is over the {} that {} can allocate at once",
                               byte_size(profile.allocation_bytes), profile.name));
}

Memory allocate(const MemoryObject& object, Device& device) {
  if (object.size > device.profile().allocation_bytes) refuse_size(device.profile());
  try {
    return device.allocate(object);
  } catch (const std::bad_alloc&) {
    throw InputError(
        fmt::format("there is no room for {} more, on the device or the host", byte_size(object.size)));
  }
}

}  // namespace

DeviceArray::DeviceArray(const Parameter& parameter, std::vector<std::uint64_t> sides, Device& device)
    : parameter_(&parameter), sides_(std::move(sides)) {
  MemoryObject object{.size = parameter.element.size};
  for (const std::uint64_t side : sides_)
    if (__builtin_mul_overflow(object.size, side, &object.size)) refuse_size(device.profile());
  if (parameter.kind == ParameterKind::image) object.image = image_layout(parameter, sides_);
  memory_ = allocate(object, device);
}

DeviceArray DeviceArray::from_object(const Parameter& parameter, const MemoryObject& object, Device& device) {
  DeviceArray array(parameter);
  array.sides_ = {object.size / std::max(parameter.element.size, 1U)};
  array.memory_ = allocate(object, device);
  return array;
}

DeviceArray::DeviceArray(const Parameter& parameter, const NpyArray& values, Device& device)
    : DeviceArray(parameter, sides_for(parameter, values), device) {
  convert_scalars({values.element, values.elements()}, values.data.data(), scalars(), storage().data());
  storage().mark_defined(0, memory_->size);
}

std::string DeviceArray::fill(std::string_view fill, const Bindings& names) {
  // Memory is taken only as it is written, and past this the system would end the process without a word.
  if (memory_->size > host_memory_bytes())
    throw InputError(
        fmt::format("filling {} needs more memory than this machine has", byte_size(memory_->size)));
  std::string spelling = write_fill(fill, names, parameter_->name, scalars(), storage().data());
  storage().mark_defined(0, memory_->size);
  return spelling;
}

std::uint64_t DeviceArray::elements() const {
  return std::accumulate(sides_.begin(), sides_.end(), std::uint64_t{1}, std::multiplies());
}

std::string DeviceArray::format() const {
  const ScalarSequence all = scalars();
  std::string text = "[";
  for (std::uint64_t index = 0; index < all.size(); ++index) {
    const ScalarType type = all.type(index);
    const std::uint64_t offset = all.offset(index);
    if (index != 0) text += ", ";
    text += storage().is_defined(offset, size_of(type))
                ? format_scalar(type, load_scalar(type, storage().data() + offset))
                : "?";
  }
  return text + "]";
}

NpyArray DeviceArray::to_npy() const {
  // Scalars of one type become the last index, and those of several the fields of a record.
  std::span<const ValueLayout::Scalar> fields = parameter_->element.scalars;
  if (fields.empty()) throw InputError(fmt::format("`{}` holds no numbers to save", parameter_->name));
  NpyArray array{.shape = {sides_.rbegin(), sides_.rend()}};
  if (std::ranges::adjacent_find(fields, std::not_equal_to(), &ValueLayout::Scalar::type) == fields.end()) {
    if (fields.size() > 1 || parameter_->kind == ParameterKind::image) array.shape.push_back(fields.size());
    fields = fields.first(1);
  }
  for (const ValueLayout::Scalar& field : fields) {
    // NumPy has no bfloat, and a float holds each exactly.
    const ScalarType type = field.type == ScalarType::bf16 ? ScalarType::f32 : field.type;
    array.element.scalars.push_back({.offset = array.element.size, .type = type});
    array.element.size += size_of(type);
  }
  array.data.resize(scalars().size() / fields.size() * array.element.size);
  convert_scalars(scalars(), storage().data(), {array.element, array.elements()}, array.data.data());
  return array;
}

}  // namespace gridsan
