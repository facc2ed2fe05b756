// Samplers, as the engine's bits, and the options of a sample.
#pragma once

#include "vector.h"

namespace metal {

#define ADDRESS_MODES(name)                                       \
  enum class name {                                               \
    clamp_to_edge = __gridsan::gridsan_sampler_clamp_to_edge,     \
    clamp_to_zero = __gridsan::gridsan_sampler_clamp_to_border,   \
    clamp_to_border = clamp_to_zero | 1,                          \
    repeat = __gridsan::gridsan_sampler_repeat,                   \
    mirrored_repeat = __gridsan::gridsan_sampler_mirrored_repeat, \
  };
ADDRESS_MODES(address)
ADDRESS_MODES(s_address)
ADDRESS_MODES(t_address)
ADDRESS_MODES(r_address)
#undef ADDRESS_MODES

enum class coord { normalized, pixel };
enum class filter { nearest, linear };
enum class mag_filter { nearest, linear };
enum class min_filter { nearest, linear };
enum class mip_filter { none, nearest, linear };

enum class border_color {
  transparent_black = 0,
  opaque_black = __gridsan::gridsan_sampler_opaque_border,
  opaque_white = opaque_black | __gridsan::gridsan_sampler_white_border,
};

enum class compare_func {
  none = 0,
  never = 0,
  less = __gridsan::gridsan_sampler_passes_less,
  equal = __gridsan::gridsan_sampler_passes_equal,
  greater = __gridsan::gridsan_sampler_passes_greater,
  less_equal = less | equal,
  greater_equal = greater | equal,
  not_equal = less | greater,
  always = not_equal | equal,
};

struct max_anisotropy {
  constexpr max_anisotropy(int) {}
};
struct lod_clamp {
  constexpr lod_clamp(float, float) {}
};

}  // namespace metal

namespace __gridsan {

/// Applies each option to Metal's default sampler.
class SamplerBuilder {
 public:
  template <class... Options>
  static constexpr ulong build(Options... options) {
    SamplerBuilder builder;
    builder.apply(metal::address::clamp_to_edge);
    (builder.apply(options), ...);
    return builder.bits_ | (builder.has_border_ ? builder.border_ : 0);
  }

 private:
  constexpr void set(ulong mask, ulong bits) { bits_ = (bits_ & ~mask) | (bits & mask); }
  constexpr void set_if(ulong bit, bool condition) { set(bit, condition ? bit : 0); }
  constexpr void set_axis(int axis, int mode) {
    const int shift = axis * gridsan_sampler_axis_shift;
    set(ulong(gridsan_sampler_address_mask) << shift, ulong(mode) << shift);
    has_border_ |= mode == int(metal::address::clamp_to_border);
  }

  constexpr void apply(metal::s_address mode) { set_axis(0, int(mode)); }
  constexpr void apply(metal::t_address mode) { set_axis(1, int(mode)); }
  constexpr void apply(metal::r_address mode) { set_axis(2, int(mode)); }
  constexpr void apply(metal::address mode) {
    set_axis(0, int(mode));
    set_axis(1, int(mode));
    set_axis(2, int(mode));
  }
  constexpr void apply(metal::coord unit) {
    set_if(gridsan_sampler_normalized, unit == metal::coord::normalized);
  }
  constexpr void apply(metal::mag_filter kind) {
    set_if(gridsan_sampler_linear, kind == metal::mag_filter::linear);
    set_if(gridsan_sampler_nearest, kind == metal::mag_filter::nearest);
  }
  constexpr void apply(metal::min_filter kind) {
    set_if(gridsan_sampler_shrinks_linearly, kind == metal::min_filter::linear);
  }
  constexpr void apply(metal::filter kind) {
    apply(metal::mag_filter(kind));
    apply(metal::min_filter(kind));
  }
  constexpr void apply(metal::mip_filter kind) {
    set_if(gridsan_sampler_mipmapped, kind != metal::mip_filter::none);
  }
  constexpr void apply(metal::compare_func test) { set(ulong(metal::compare_func::always), ulong(test)); }
  constexpr void apply(metal::border_color colour) { border_ = ulong(colour); }
  // These only matter with several mip levels.
  constexpr void apply(metal::max_anisotropy) {}
  constexpr void apply(metal::lod_clamp) {}

  ulong bits_ = gridsan_sampler_mode_per_axis | gridsan_sampler_normalized | gridsan_sampler_nearest;
  ulong border_ = 0;
  bool has_border_ = false;
};

template <class Option>
constexpr bool is_sampler_option =
    __is_enum(Option) || __is_same(Option, metal::max_anisotropy) || __is_same(Option, metal::lod_clamp);

template <int Axes>
struct Gradient {
  constexpr Gradient(metal::vec<float, Axes> dPdx, metal::vec<float, Axes> dPdy) : dPdx(dPdx), dPdy(dPdy) {}
  metal::vec<float, Axes> dPdx, dPdy;
};

}  // namespace __gridsan

namespace metal {

struct sampler {
  template <class... Options, __gridsan::If<(__gridsan::is_sampler_option<Options> && ...)> = 0>
  constexpr sampler(Options... options) : __bits(__gridsan::SamplerBuilder::build(options...)) {}

  ulong __bits;
};

#define LEVEL_OPTION(name, field)                          \
  struct name {                                            \
    constexpr explicit name(float field) : field(field) {} \
    float field;                                           \
  };
LEVEL_OPTION(bias, value)
LEVEL_OPTION(level, lod)
LEVEL_OPTION(min_lod_clamp, lod)
#undef LEVEL_OPTION

using gradient2d = __gridsan::Gradient<2>;
using gradient3d = __gridsan::Gradient<3>;
using gradientcube = __gridsan::Gradient<3>;

enum class component { x, y, z, w };

}  // namespace metal
