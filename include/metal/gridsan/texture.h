// Textures. The engine knows the formats, and does the addressing and the filtering. Only mip level 0 exists.
#pragma once

#include "geometric.h"
#include "sampler.h"

namespace metal {
enum class access { sample, read, write, read_write };

/// Every texture is coherent here.
enum memory_coherence { memory_coherence_threadgroup, memory_coherence_device };
}  // namespace metal

namespace __gridsan {

template <class T, int N>
using ScalarOrVector = metal::conditional_t<N == 1, T, metal::vec<T, N>>;

inline void require_base_level(bool is_base) {
  if (!is_base) __gridsan_unsupported("a mip level above 0");
}

template <class Texel>
struct TextureAtomics {
#define ATOMIC(Result, name)                                        \
  template <class... Arguments>                                     \
  Result atomic_##name(Arguments...) const {                        \
    return unsupported<Result>("an atomic operation on a texture"); \
  }
  ATOMIC(Texel, load)
  ATOMIC(void, store)
  ATOMIC(Texel, exchange)
  ATOMIC(bool, compare_exchange_weak)
  ATOMIC(Texel, fetch_add)
  ATOMIC(Texel, fetch_sub)
  ATOMIC(Texel, fetch_min)
  ATOMIC(Texel, fetch_max)
  ATOMIC(Texel, fetch_and)
  ATOMIC(Texel, fetch_or)
  ATOMIC(Texel, fetch_xor)
  ATOMIC(void, min)
  ATOMIC(void, max)
#undef ATOMIC
};

/// `Texel` is four channels, or for a depth texture one. `Layer` is `uint` for an array, and else nothing.
template <class Texel, metal::access Access, int Axes, class... Layer>
class Texture : public TextureAtomics<Texel> {
  using T = Element<Texel>;
  using Channel =
      metal::conditional_t<__is_floating_point(T), float, metal::conditional_t<__is_signed(T), int, uint>>;
  using Position = ScalarOrVector<uint, Axes>;
  using ShortPosition = ScalarOrVector<ushort, Axes>;
  using Point = ScalarOrVector<float, Axes>;
  using Offset = ScalarOrVector<int, Axes>;

 public:
  uint get_width(uint lod = 0) const { return query(gridsan_image_width, lod); }
  uint get_height(uint lod = 0) const { return query(gridsan_image_height, lod); }
  uint get_depth(uint lod = 0) const { return query(gridsan_image_depth, lod); }
  uint get_array_size() const { return query(gridsan_image_layers, 0); }
  uint get_num_mip_levels() const { return 1; }

  /// A thread's own accesses are in order already.
  void fence() const {}

  Texel read(Position at, Layer... layer, uint lod = 0) const {
    static_assert(Access != metal::access::write, "a texture with access::write cannot be read");
    require_base_level(lod == 0);
    return texel_of(fetch(0, padded<uint>(at, layer...)));
  }
  template <class = void>
  Texel read(ShortPosition at, Layer... layer, uint lod = 0) const {
    return read(Position(at), layer..., lod);
  }

  void write(Texel texel, Position at, Layer... layer, uint lod = 0) const {
    static_assert(Access == metal::access::write || Access == metal::access::read_write,
                  "only a texture with access::write or access::read_write can be written");
    require_base_level(lod == 0);
    __gridsan_image_write(__image, padded<int>(at, layer...).__lanes,
                          as_type<uint4>(metal::vec<Channel, 4>(texel)).__lanes, type_code<Channel>);
  }
  template <class = void>
  void write(Texel texel, ShortPosition at, Layer... layer, uint lod = 0) const {
    write(texel, Position(at), layer..., lod);
  }

  /// The options are a level, a bias or a gradient; a `min_lod_clamp`; and an offset in texels.
  template <class... Options>
  Texel sample(metal::sampler sampler, Point at, Layer... layer, Options... options) const {
    Lookup lookup{uint(sampler.__bits), at};
    (apply(lookup, options), ...);
    return texel_of(sample_at(lookup, layer...));
  }

  metal::vec<T, 4> gather(metal::sampler sampler, Point at, Layer... layer, Offset offset = 0,
                          metal::component channel = metal::component::x) const {
    Lookup lookup{uint(sampler.__bits), at};
    apply(lookup, offset);
    return metal::vec<T, 4>(gather_at(lookup, int(channel), layer...));
  }

  template <class... Options>
  T sample_compare(metal::sampler sampler, Point at, Layer... layer, float reference,
                   Options... options) const {
    Lookup lookup{uint(sampler.__bits), at};
    (apply(lookup, options), ...);
    if ((lookup.sampler & gridsan_sampler_linear) == 0)
      return T(compare(lookup.sampler, reference, sample_at(lookup, layer...)).x);
    const float4 passes = compare(lookup.sampler, reference, gather_at(lookup, 0, layer...));
    const float2 weights = metal::fract(lookup.at * scale(lookup) - 0.5F);
    const float2 rows = metal::mix(passes.wx, passes.zy, weights.x);
    return T(metal::mix(rows.x, rows.y, weights.y));
  }

  metal::vec<T, 4> gather_compare(metal::sampler sampler, Point at, Layer... layer, float reference,
                                  Offset offset = 0) const {
    const float4 depths(gather(sampler, at, layer..., offset));
    return metal::vec<T, 4>(compare(uint(sampler.__bits), reference, depths));
  }

  device void* __image = nullptr;

 private:
  struct Lookup {
    uint sampler;
    Point at;
  };

  template <class Coordinate, class At>
  static metal::vec<Coordinate, 4> padded(At at, Layer... layer) {
    return place<Coordinate, 0>(Raw<Coordinate, 4>{}, at, layer...);
  }

  static Texel texel_of(metal::vec<Channel, 4> channels) {
    if constexpr (Shape<Texel>::is_vector)
      return Texel(channels);
    else
      return Texel(channels.x);
  }

  static float4 compare(uint sampler, float reference, float4 depths) {
    const auto has = [sampler](uint bit) { return (sampler & bit) != 0; };
    return float4(((reference < depths) & has(gridsan_sampler_passes_less)) |
                  ((reference == depths) & has(gridsan_sampler_passes_equal)) |
                  ((reference > depths) & has(gridsan_sampler_passes_greater)));
  }

  uint query(int what, uint lod) const {
    require_base_level(lod == 0);
    return __gridsan_image_query(__image, what);
  }

  template <class Coordinate>
  metal::vec<Channel, 4> fetch(uint sampler, metal::vec<Coordinate, 4> at) const {
    constexpr int coordinate_type = __is_same(Coordinate, float) ? gridsan_type_f32 : gridsan_type_i32;
    return as_type<metal::vec<Channel, 4>>(__gridsan_image_read(__image, sampler, as_type<uint4>(at).__lanes,
                                                                coordinate_type, type_code<Channel>));
  }

  metal::vec<Channel, 4> sample_at(Lookup lookup, Layer... layer) const {
    static_assert(Access == metal::access::sample, "only a texture with access::sample can be sampled");
    return fetch(lookup.sampler, padded<float>(lookup.at, layer...));
  }

  /// The four texels that a linear filter would blend, counter-clockwise from the lower left.
  metal::vec<Channel, 4> gather_at(Lookup lookup, int channel, Layer... layer) const {
    static_assert(Axes == 2, "only a 2D texture can be gathered from");
    const float2 texels = scale(lookup);
    const float2 centre = metal::floor(lookup.at * texels - 0.5F) + 0.5F;
    const auto corner = [&](float across, float down) {
      const Lookup nearest{lookup.sampler & ~gridsan_sampler_linear,
                           (centre + float2(across, down)) / texels};
      return sample_at(nearest, layer...).__lanes[channel];
    };
    return Raw<Channel, 4>{corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)};
  }

  /// How many texels make one unit of the sampler's coordinates.
  Point scale(Lookup lookup) const {
    if ((lookup.sampler & gridsan_sampler_normalized) == 0) return 1;
    if constexpr (Axes == 1)
      return float(get_width());
    else if constexpr (Axes == 2)
      return Point(get_width(), get_height());
    else
      return Point(get_width(), get_height(), get_depth());
  }

  /// A sampler with no mip filter stays at level 0, and only changes to its filter for shrinking.
  static void shrink_if(Lookup& lookup, bool shrinks) {
    if (!shrinks) return;
    require_base_level((lookup.sampler & gridsan_sampler_mipmapped) == 0);
    lookup.sampler &= ~gridsan_sampler_linear;
    if ((lookup.sampler & gridsan_sampler_shrinks_linearly) != 0) lookup.sampler |= gridsan_sampler_linear;
  }

  void apply(Lookup& lookup, Offset offset) const { lookup.at += Point(offset) / scale(lookup); }
  void apply(Lookup& lookup, metal::level option) const { shrink_if(lookup, option.lod > 0); }
  void apply(Lookup& lookup, metal::bias option) const { shrink_if(lookup, option.value > 0); }
  void apply(Lookup& lookup, metal::min_lod_clamp option) const { shrink_if(lookup, option.lod > 0); }
  template <int N>
  void apply(Lookup& lookup, Gradient<N> option) const {
    const Point texels = scale(lookup);
    shrink_if(lookup,
              metal::max(metal::length(option.dPdx * texels), metal::length(option.dPdy * texels)) > 1);
  }
};

}  // namespace __gridsan

namespace metal {

#define TEXTURE(name, usual_access, ...)                                                                    \
  template <class T, access Access = access::usual_access, memory_coherence = memory_coherence_threadgroup> \
  struct name : __gridsan::Texture<__VA_ARGS__> {};

TEXTURE(texture1d, sample, vec<T, 4>, Access, 1)
TEXTURE(texture1d_array, sample, vec<T, 4>, Access, 1, uint)
TEXTURE(texture2d, sample, vec<T, 4>, Access, 2)
TEXTURE(texture2d_array, sample, vec<T, 4>, Access, 2, uint)
TEXTURE(texture3d, sample, vec<T, 4>, Access, 3)
TEXTURE(texture_buffer, read, vec<T, 4>, Access, 1)
TEXTURE(depth2d, sample, T, Access, 2)
TEXTURE(depth2d_array, sample, T, Access, 2, uint)
#undef TEXTURE

template <class AnyTexture>
auto is_null_texture(AnyTexture texture) -> decltype(texture.__image == nullptr) {
  return texture.__image == nullptr;
}

}  // namespace metal
