// Packing fractions into the fields of an integer, the first in its lowest bits.
#pragma once

#include "relational.h"

namespace __gridsan {

template <bool Signed, int... Widths>
struct Fields {
  static constexpr int count = sizeof...(Widths);
  using Integers = metal::vec<metal::conditional_t<Signed, int, uint>, count>;
  using Floats = metal::vec<float, count>;

  static Integers widths() { return Integers(Widths...); }
  static Floats scales() { return Floats((1 << (Widths - Signed)) - 1 ...); }
  static Integers offsets() {
    return EachOf<count>::template generate<Integers>([](int lane) { return sum_before(widths(), lane); });
  }

  static uint pack(Floats x) {
    const Integers fields(metal::rint(metal::clamp(x, Floats(-int(Signed)), Floats(1)) * scales()));
    return EachOf<count>::bitwise_or(((fields & ((1 << widths()) - 1)) << offsets()).__lanes);
  }

  static Floats unpack(uint word) {
    const Integers fields = Integers(word) << (32 - offsets() - widths()) >> (32 - widths());
    return metal::max(Floats(fields) / scales(), Floats(-1));
  }

 private:
  static Element<Integers> sum_before(Integers values, int lane) {
    const auto is_before = metal::vec<int, count>(EachOf<count>::indices()) < lane;
    return EachOf<count>::sum((values * Integers(is_before)).__lanes);
  }
};

struct SrgbFields : Fields<false, 8, 8, 8, 8> {
  static uint pack(Floats x) {
    const float3 linear = metal::saturate(x.rgb);
    return Fields::pack(Floats(
        blend(1.055F * metal::pow(linear, 1 / 2.4F) - 0.055F, 12.92F * linear, linear < 0.0031308F), x.a));
  }

  static Floats unpack(uint word) {
    const Floats x = Fields::unpack(word);
    return Floats(blend(metal::pow((x.rgb + 0.055F) / 1.055F, 2.4F), x.rgb / 12.92F, x.rgb <= 0.04045F), x.a);
  }

 private:
  /// Unlike `select`, it makes no decision of an undefined colour.
  static float3 blend(float3 curve, float3 line, bool3 is_dark) {
    return curve * float3(!is_dark) + line * float3(is_dark);
  }
};

}  // namespace __gridsan

namespace metal {

#define FORMAT(name, Word, N, ...)                                                                     \
  inline Word pack_float_to_##name(float##N x) { return Word(__gridsan::__VA_ARGS__::pack(x)); }       \
  inline Word pack_half_to_##name(half##N x) { return pack_float_to_##name(float##N(x)); }             \
  inline float##N unpack_##name##_to_float(Word word) { return __gridsan::__VA_ARGS__::unpack(word); } \
  inline half##N unpack_##name##_to_half(Word word) { return half##N(unpack_##name##_to_float(word)); }

FORMAT(unorm4x8, uint, 4, Fields<false, 8, 8, 8, 8>)
FORMAT(snorm4x8, uint, 4, Fields<true, 8, 8, 8, 8>)
FORMAT(srgb_unorm4x8, uint, 4, SrgbFields)
FORMAT(unorm2x16, uint, 2, Fields<false, 16, 16>)
FORMAT(snorm2x16, uint, 2, Fields<true, 16, 16>)
FORMAT(unorm10a2, uint, 4, Fields<false, 10, 10, 10, 2>)
FORMAT(snorm10a2, uint, 4, Fields<true, 10, 10, 10, 2>)
FORMAT(unorm565, ushort, 3, Fields<false, 5, 6, 5>)
#undef FORMAT

inline float4 unpack_unorm4x8_srgb_to_float(uint word) { return unpack_srgb_unorm4x8_to_float(word); }
inline half4 unpack_unorm4x8_srgb_to_half(uint word) { return unpack_srgb_unorm4x8_to_half(word); }

}  // namespace metal
