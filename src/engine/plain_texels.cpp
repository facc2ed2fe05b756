#include "engine/plain_texels.hpp"

#include <cstring>

#include "engine/texel.hpp"

namespace gridsan {
namespace {

bool needs_no_shadow(const Launch& launch, const Object& object) {
  return object.read_limit != 0 && object.memory && object.memory->image && object.stamps.writes == nullptr &&
         !object.use->written && launch.kernel().variant.inputs_defined && !launch.kernel().variant.observed;
}

/// Inside the image, no way of clamping matters.
bool only_clamps(std::uint32_t sampler) {
  return (sampler & ~gridsan_sampler_nearest) <= gridsan_sampler_clamp_to_border &&
         (sampler & gridsan_sampler_normalized) == 0;
}

bool has_type(const ImageLayout& image, GridsanType type) {
  switch (class_of(image.type)) {
    case ChannelClass::floating: return type == gridsan_type_f32;
    case ChannelClass::signed_integer: return type == gridsan_type_i32;
    case ChannelClass::unsigned_integer: break;
  }
  return type == gridsan_type_u32;
}

}  // namespace

bool read_plain_texel(const Actor& actor, const Object& object, std::uint32_t sampler) {
  if (actor.site.coordinate_type != gridsan_type_i32 || !only_clamps(sampler) ||
      !needs_no_shadow(actor.launch(), object) || !actor.launch().engine().device().hazards.empty())
    return false;
  const ImageLayout& image = *object.memory->image;
  const std::uint64_t x = actor.group.operands[0];
  const std::uint64_t y = actor.group.operands[1];
  const std::uint64_t offset = x * image.texel_bytes() + y * image.row_pitch;
  if (image.shape != ImageShape::plane || x >= image.width || y >= image.height ||
      offset + image.texel_bytes() > object.size || !has_type(image, actor.site.type))
    return false;

  ValueBuffer& value = actor.group.value;
  if (image.order == ChannelOrder::rgba && image.texel_bytes() == sizeof(Texel)) {
    std::memcpy(value.bytes.data(), object.data + offset, sizeof(Texel));
  } else {
    const Texel texel = decode_texel(image, object.data + offset);
    std::memcpy(value.bytes.data(), texel.data(), sizeof texel);
  }
  std::memset(value.undefined.data(), 0, sizeof(Texel));
  std::memset(value.origins.data(), 0, Texel().size() * sizeof(Origin));
  return true;
}

}  // namespace gridsan
