#pragma once

#include "intrinsics.hpp"

namespace sycl {

enum class addressing_mode {
  mirrored_repeat = gridsan_sampler_mirrored_repeat,
  repeat = gridsan_sampler_repeat,
  clamp_to_edge = gridsan_sampler_clamp_to_edge,
  clamp = gridsan_sampler_clamp_to_border,
  none = gridsan_sampler_address_none,
};

enum class filtering_mode { nearest = gridsan_sampler_nearest, linear = gridsan_sampler_linear };

enum class coordinate_normalization_mode { normalized = gridsan_sampler_normalized, unnormalized = 0 };

struct image_sampler {
  addressing_mode addressing;
  coordinate_normalization_mode coordinate;
  filtering_mode filtering;
};

/// SYCL 1.2.1's, which a kernel passes to each read.
class sampler {
 public:
  sampler(coordinate_normalization_mode coordinate, addressing_mode addressing, filtering_mode filtering)
      : modes_{addressing, coordinate, filtering} {}

  addressing_mode get_addressing_mode() const { return modes_.addressing; }
  filtering_mode get_filtering_mode() const { return modes_.filtering; }
  coordinate_normalization_mode get_coordinate_normalization_mode() const { return modes_.coordinate; }
  bool is_host() const { return false; }

  /// Its GridsanSampler bits.
  unsigned bits() const {
    return static_cast<unsigned>(modes_.addressing) | static_cast<unsigned>(modes_.coordinate) |
           static_cast<unsigned>(modes_.filtering);
  }

  friend bool operator==(const sampler& left, const sampler& right) { return left.bits() == right.bits(); }
  friend bool operator!=(const sampler& left, const sampler& right) { return !(left == right); }

 private:
  image_sampler modes_;
};

}  // namespace sycl
