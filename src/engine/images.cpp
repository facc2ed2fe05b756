#include "engine/images.hpp"

#include <bit>
#include <cstring>

#include "abi/operand_types.hpp"
#include "engine/describe.hpp"
#include "engine/describe_access.hpp"
#include "engine/memory_access.hpp"
#include "engine/rehearsal.hpp"
#include "engine/texel.hpp"
#include "profiles/hazards.hpp"

namespace gridsan {
namespace {

/// A texel with the origin of each component.
struct Sample {
  Texel texel{};
  std::array<Origin, 4> origins{};
};

template <class T>
std::array<T, 4> coordinates(const Group& group) {
  std::array<T, 4> result{};
  for (std::size_t axis = 0; axis < 4; ++axis)
    result[axis] = std::bit_cast<T>(static_cast<std::uint32_t>(group.operands[axis]));
  return result;
}

ValueShape stored_shape(const ImageLayout& image) {
  return {.lane_bytes = channel_bytes(image.type), .lanes = channel_count(image.order)};
}

std::optional<std::uint64_t> offset_of(const ImageLayout& image, const TexelPosition& position) {
  const auto [x, y, z] = std::bit_cast<Dim3>(position);
  if (x >= image.width || y >= image.height || z >= image.depth) return std::nullopt;
  return x * image.texel_bytes() + y * image.row_pitch + z * image.slice_pitch;
}

/// Null, once that has been reported, if the object is no live image.
const ImageLayout* layout_of(const Actor& actor, const Object& object) {
  if (object.state == Object::State::live && object.memory && object.memory->image)
    return &*object.memory->image;
  admit(actor, {object, object.size, 1, AccessKind::read}, 1);
  return nullptr;
}

void report_misuse(const Actor& actor, const Object& object, ImageMisuse misuse) {
  actor.group.report({actor.site_id, Kind::api_misuse, 0, object.info, static_cast<unsigned>(misuse)},
                     [&] { return describe_image_misuse(actor, object, misuse); });
}

void report_outside(const Actor& actor, const Object& object, const TexelPosition& position) {
  if (Rehearsal* const rehearsal = actor.launch().rehearsal())
    rehearsal->note(actor, {object, 0, 0, AccessKind::read}, true);
  actor.group.report({actor.site_id, Kind::out_of_bounds, 0, object.info},
                     [&] { return describe_outside_image(actor, object, position); });
}

/// Whether the kernel takes the channels for what they are, or near enough to go on.
bool check_channels(const Actor& actor, const Object& object, const ImageLayout& image) {
  const ChannelClass actual = class_of(image.type);
  if (is_floating(actor.site.type) != (actual == ChannelClass::floating)) {
    report_misuse(actor, object, ImageMisuse::channel_class);
    return false;
  }
  if (is_signed(actor.site.type) != (actual == ChannelClass::signed_integer))
    report_misuse(actor, object, ImageMisuse::signedness);
  return true;
}

void check_sampler(const Actor& actor, const Object& object, std::uint32_t sampler) {
  const bool is_linear = (sampler & gridsan_sampler_linear) != 0;
  const bool is_normalized = (sampler & gridsan_sampler_normalized) != 0;
  const bool repeats = (sampler & gridsan_sampler_address_mask) >= gridsan_sampler_repeat;
  if (!is_floating(actor.site.coordinate_type) && (is_linear || is_normalized || repeats))
    report_misuse(actor, object, ImageMisuse::sampler_for_integers);
  else if (is_linear && !is_floating(actor.site.type))
    report_misuse(actor, object, ImageMisuse::filtered_integers);
  else if (repeats && !is_normalized)
    report_misuse(actor, object, ImageMisuse::repeat_without_normalizing);
}

void check_hazards(const Actor& actor, const ImageLayout& image, const TexelPosition& position) {
  const DeviceProfile& device = actor.launch().engine().device();
  const Hazard* const hazard = texel_hazard(image, position[0], device);
  if (hazard == nullptr) return;
  actor.group.report({actor.site_id, Kind::driver_hazard, 0, nullptr, static_cast<unsigned>(image.width)},
                     [&] {
                       Finding finding = finding_at(actor, Kind::driver_hazard, {});
                       describe_texel_hazard(*hazard, image, device, finding);
                       return finding;
                     });
}

Sample fetch(const Actor& actor, const Object& object, const ImageLayout& image, std::uint64_t offset) {
  const ValueShape shape = stored_shape(image);
  if (!admit(actor, {object, offset, shape.bytes(), AccessKind::read}, 1)) return {};
  if (object.stamps.writes == nullptr && actor.launch().kernel().variant.inputs_defined &&
      !object.use->written)
    return {decode_texel(image, object.data + offset)};

  read_value(actor, object, offset, shape);
  const ValueBuffer& value = actor.group.value;
  Sample sample{decode_texel(image, value.bytes.data())};
  const std::array<std::uint8_t, 4> components = stored_components(image.order);
  for (std::uint32_t channel = 0; channel < shape.lanes; ++channel)
    sample.origins[components[channel]] = value.origins[channel];
  return sample;
}

Sample sample_at(const Actor& actor, const Object& object, const ImageLayout& image, std::uint32_t sampler,
                 const Taps& taps) {
  const auto has_border = [&](std::size_t axis) {
    return address_mode(sampler, axis) == gridsan_sampler_clamp_to_border;
  };
  const auto tap_value = [&](const Tap& tap) -> Sample {
    if (const std::optional<std::uint64_t> offset = offset_of(image, tap.position)) {
      check_hazards(actor, image, tap.position);
      return fetch(actor, object, image, *offset);
    }
    if (has_border(0) || has_border(1) || has_border(2)) return {border_texel(image, sampler)};
    report_outside(actor, object, tap.position);
    return actor.launch().engine().api().defines_stray_texels ? Sample{border_texel(image)} : Sample{};
  };
  if (taps.count == 1 || !is_floating(actor.site.type)) return tap_value(taps.taps[0]);

  std::array<float, 4> sum{};
  std::array<Origin, 4> origins{};
  for (const Tap& tap : std::span(taps.taps).first(taps.count)) {
    const Sample value = tap_value(tap);
    for (std::size_t lane = 0; lane < 4; ++lane) {
      sum[lane] += tap.weight * std::bit_cast<float>(value.texel[lane]);
      origins[lane] = std::max(origins[lane], value.origins[lane] & ~origin::unchanged);
    }
  }
  return {std::bit_cast<Texel>(sum), origins};
}

}  // namespace

void read_image(const Actor& actor, const Object& object, std::uint32_t sampler) {
  Group& group = actor.group;
  Sample sample;
  if (const ImageLayout* const stored = layout_of(actor, object);
      stored != nullptr &&
      ((sampler & gridsan_sampler_untyped) != 0 || check_channels(actor, object, *stored))) {
    check_sampler(actor, object, sampler);
    const ImageLayout image = sampled_layout(*stored, sampler);
    sample = sample_at(actor, object, image, sampler,
                       is_floating(actor.site.coordinate_type)
                           ? sample_taps(image, sampler, coordinates<float>(group))
                           : sample_taps(image, sampler, coordinates<std::int32_t>(group)));
  }
  std::memcpy(group.value.bytes.data(), sample.texel.data(), sizeof sample.texel);
  for (std::size_t lane = 0; lane < 4; ++lane) {
    group.value.origins[lane] = sample.origins[lane];
    std::memset(&group.value.undefined[4 * lane], sample.origins[lane] != 0 ? 0xff : 0, 4);
  }
}

void write_image(const Actor& actor, const Object& object) {
  const ImageLayout* const image = layout_of(actor, object);
  if (image == nullptr) return;
  const TexelPosition position = texel_position(*image, coordinates<std::int32_t>(actor.group));
  const std::optional<std::uint64_t> offset = offset_of(*image, position);
  if (!offset) return report_outside(actor, object, position);
  if (!check_channels(actor, object, *image)) return;
  const ValueShape shape = stored_shape(*image);
  if (!admit(actor, {object, *offset, shape.bytes(), AccessKind::write}, 1)) return;

  ValueBuffer& value = actor.group.value;
  Sample sample;
  std::array<std::uint32_t, 4> undefined{};
  std::memcpy(sample.texel.data(), value.bytes.data(), sizeof sample.texel);
  std::memcpy(undefined.data(), value.undefined.data(), sizeof undefined);
  for (std::size_t lane = 0; lane < 4; ++lane)
    sample.origins[lane] = undefined[lane] != 0 ? value.origins[lane] : 0;

  encode_texel(*image, sample.texel, value.bytes.data());
  const std::array<std::uint8_t, 4> components = stored_components(image->order);
  for (std::size_t channel = 0; channel < shape.lanes; ++channel) {
    value.origins[channel] = sample.origins[components[channel]];
    std::fill_n(&value.undefined[channel * shape.lane_bytes], shape.lane_bytes,
                value.origins[channel] != 0 ? 0xff : 0);
  }
  write_value(actor, object, *offset, shape);
}

std::uint64_t query_image(const Actor& actor, const Object& object, GridsanImageQuery what) {
  const ImageLayout* const image = layout_of(actor, object);
  if (image == nullptr) return 0;
  switch (what) {
    case gridsan_image_width: return image->width;
    case gridsan_image_height: return image->height;
    case gridsan_image_depth:
    case gridsan_image_layers: return image->depth;
    case gridsan_image_channel_order: return static_cast<std::uint64_t>(image->order);
    case gridsan_image_channel_type: return static_cast<std::uint64_t>(image->type);
    case gridsan_image_texel_bytes: return image->texel_bytes();
    case gridsan_image_row_pitch: return image->row_pitch;
    case gridsan_image_slice_pitch: return image->slice_pitch;
  }
  return 0;
}

}  // namespace gridsan
