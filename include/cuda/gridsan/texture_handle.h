// What a cudaTextureObject_t or a cudaSurfaceObject_t holds: the device address of an image, whose low 32
// bits are zero, plus the GridsanSampler bits of a texture. A surface has none.
//
// The image's channels are plain integers or floats, whatever the read mode. Linear memory is a
// `line_buffer`. A cubemap is a `plane_array` with six layers to a cube. The border is zero.
#pragma once

#include "operands.h"

namespace __gridsan {

/// The fields of a cudaTextureDesc that sampling depends on.
struct TextureModes {
  unsigned address[3];  ///< Each a cudaTextureAddressMode.
  bool normalized_coordinates;
  bool linear;
  bool normalized_floats;
  bool srgb;
};

/// Wrapping and mirroring become clamping, unless coordinates are normalized.
constexpr unsigned address_bits(unsigned mode, bool normalized) {
  return mode == 3                 ? gridsan_sampler_clamp_to_border
         : mode == 0 && normalized ? gridsan_sampler_repeat
         : mode == 2 && normalized ? gridsan_sampler_mirrored_repeat
                                   : gridsan_sampler_clamp_to_edge;
}

constexpr unsigned axis_bits(const TextureModes& modes, unsigned axis) {
  return address_bits(modes.address[axis], modes.normalized_coordinates) << axis * gridsan_sampler_axis_shift;
}

constexpr unsigned sampler_bits(const TextureModes& modes) {
  return axis_bits(modes, 0) | axis_bits(modes, 1) | axis_bits(modes, 2) | gridsan_sampler_mode_per_axis |
         gridsan_sampler_coarse_weights | gridsan_sampler_untyped |
         (modes.linear ? gridsan_sampler_linear : gridsan_sampler_nearest) |
         (modes.normalized_coordinates ? gridsan_sampler_normalized : 0) |
         (modes.normalized_floats ? gridsan_sampler_fractions : 0) | (modes.srgb ? gridsan_sampler_srgb : 0);
}

constexpr unsigned long long texture_handle(unsigned long long image, const TextureModes& modes) {
  return image + sampler_bits(modes);
}

constexpr unsigned handle_sampler(unsigned long long handle) { return static_cast<unsigned>(handle); }
constexpr unsigned long long handle_image(unsigned long long handle) {
  return handle - handle_sampler(handle);
}

}  // namespace __gridsan
