// Reads of texture objects. The engine does the addressing and the filtering; see texture_handle.h.
#pragma once

// By search, so that these are a toolkit's where its headers are in use.
#include <texture_types.h>
#include <vector_types.h>

#include "intrinsics.h"
#include "texture_handle.h"

namespace __gridsan {

/// One channel, from the bits that the engine gives for it.
template <class Channel>
__GRIDSAN_DEVICE Channel channel_from(unsigned bits) {
  return static_cast<Channel>(bits);
}
template <>
__GRIDSAN_DEVICE float channel_from<float>(unsigned bits) {
  return from_bits<float>(bits);
}

/// Makes a scalar or a vector of a texel's first channels.
template <class Value>
struct TexelAs {
  static __GRIDSAN_DEVICE Value from(Words texel) { return channel_from<Value>(texel.x); }
};

#define __GRIDSAN_TEXEL_AS(Vector, ...)                                        \
  template <>                                                                  \
  struct TexelAs<Vector> {                                                     \
    static __GRIDSAN_DEVICE Vector from(Words texel) { return {__VA_ARGS__}; } \
  };
#define __GRIDSAN_CHANNEL(prefix, name) channel_from<decltype(prefix##1 ::x)>(texel.name)
#define __GRIDSAN_TEXELS_AS(prefix)                                                         \
  __GRIDSAN_TEXEL_AS(prefix##1, __GRIDSAN_CHANNEL(prefix, x))                               \
  __GRIDSAN_TEXEL_AS(prefix##2, __GRIDSAN_CHANNEL(prefix, x), __GRIDSAN_CHANNEL(prefix, y)) \
  __GRIDSAN_TEXEL_AS(prefix##4, __GRIDSAN_CHANNEL(prefix, x), __GRIDSAN_CHANNEL(prefix, y), \
                     __GRIDSAN_CHANNEL(prefix, z), __GRIDSAN_CHANNEL(prefix, w))
__GRIDSAN_TEXELS_AS(char)
__GRIDSAN_TEXELS_AS(uchar)
__GRIDSAN_TEXELS_AS(short)
__GRIDSAN_TEXELS_AS(ushort)
__GRIDSAN_TEXELS_AS(int)
__GRIDSAN_TEXELS_AS(uint)
__GRIDSAN_TEXELS_AS(float)
#undef __GRIDSAN_TEXELS_AS
#undef __GRIDSAN_CHANNEL
#undef __GRIDSAN_TEXEL_AS

__GRIDSAN_DEVICE void* image_of(unsigned long long handle) {
  return reinterpret_cast<void*>(handle_image(handle));
}

__GRIDSAN_DEVICE Words sample(cudaTextureObject_t texture, float x, float y = 0, float z = 0) {
  const Words at = {__builtin_bit_cast(unsigned, x), __builtin_bit_cast(unsigned, y),
                    __builtin_bit_cast(unsigned, z), 0};
  return __gridsan_image_read(image_of(texture), handle_sampler(texture), at, gridsan_type_f32,
                              gridsan_type_f32);
}

/// Gives zero outside the texture, whatever its address mode.
__GRIDSAN_DEVICE Words fetch(cudaTextureObject_t texture, int x) {
  const unsigned conversions = gridsan_sampler_fractions | gridsan_sampler_srgb | gridsan_sampler_untyped;
  const Words at = {static_cast<unsigned>(x), 0, 0, 0};
  return __gridsan_image_read(image_of(texture),
                              (handle_sampler(texture) & conversions) | gridsan_sampler_clamp_to_border, at,
                              gridsan_type_i32, gridsan_type_f32);
}

/// `across` and `down` span the face from `-distance` to `distance`.
__GRIDSAN_DEVICE Words sample_face(cudaTextureObject_t texture, int face, float distance, float across,
                                   float down) {
  return sample(texture | gridsan_sampler_normalized, (across / distance + 1) / 2, (down / distance + 1) / 2,
                static_cast<float>(face));
}

/// The faces of a cube are +x, -x, +y, -y, +z and -z. The largest coordinate picks one.
__GRIDSAN_DEVICE Words sample_cube(cudaTextureObject_t texture, float x, float y, float z, int cube = 0) {
  const unsigned cubes = __gridsan_image_query(image_of(texture), gridsan_image_layers) / 6;
  const int first = 6 * __builtin_elementwise_min(static_cast<unsigned>(cube), cubes - 1);
  const float far_x = __builtin_fabsf(x), far_y = __builtin_fabsf(y), far_z = __builtin_fabsf(z);
  if (far_z >= far_x && far_z >= far_y)
    return sample_face(texture, first + 4 + (z < 0), far_z, z < 0 ? -x : x, -y);
  if (far_y >= far_x) return sample_face(texture, first + 2 + (y < 0), far_y, x, y < 0 ? -z : z);
  return sample_face(texture, first + (x < 0), far_x, x < 0 ? z : -z, -y);
}

/// One channel of each of the four texels that a filter would blend.
__GRIDSAN_DEVICE Words gather(cudaTextureObject_t texture, float x, float y, int channel) {
  const bool normalized = (texture & gridsan_sampler_normalized) != 0;
  const float half_x =
      0.5F / (normalized ? __gridsan_image_query(image_of(texture), gridsan_image_width) : 1);
  const float half_y =
      0.5F / (normalized ? __gridsan_image_query(image_of(texture), gridsan_image_height) : 1);
  const cudaTextureObject_t nearest = texture & ~cudaTextureObject_t{gridsan_sampler_linear};
  return Words{sample(nearest, x - half_x, y + half_y)[channel % 4],
               sample(nearest, x + half_x, y + half_y)[channel % 4],
               sample(nearest, x + half_x, y - half_y)[channel % 4],
               sample(nearest, x - half_x, y - half_y)[channel % 4]};
}

}  // namespace __gridsan

// Each read either returns its result or stores it.
#define __GRIDSAN_TEXTURE_READ(name, texel, ...)                                        \
  template <class Value>                                                                \
  __GRIDSAN_DEVICE Value name(cudaTextureObject_t texture, __VA_ARGS__) {               \
    return __gridsan::TexelAs<Value>::from(__gridsan::texel);                           \
  }                                                                                     \
  template <class Value>                                                                \
  __GRIDSAN_DEVICE void name(Value* result, cudaTextureObject_t texture, __VA_ARGS__) { \
    *result = __gridsan::TexelAs<Value>::from(__gridsan::texel);                        \
  }

// A texture has one level, so a level of detail or a pair of gradients changes nothing.
#define __GRIDSAN_TEXTURE_READS(name, Gradient, texel, ...)    \
  __GRIDSAN_TEXTURE_READ(name, texel, __VA_ARGS__)             \
  __GRIDSAN_TEXTURE_READ(name##Lod, texel, __VA_ARGS__, float) \
  __GRIDSAN_TEXTURE_READ(name##Grad, texel, __VA_ARGS__, Gradient, Gradient)

__GRIDSAN_TEXTURE_READ(tex1Dfetch, fetch(texture, x), int x)
__GRIDSAN_TEXTURE_READ(tex2Dgather, gather(texture, x, y, channel), float x, float y, int channel = 0)
__GRIDSAN_TEXTURE_READS(tex1D, float, sample(texture, x), float x)
__GRIDSAN_TEXTURE_READS(tex2D, float2, sample(texture, x, y), float x, float y)
__GRIDSAN_TEXTURE_READS(tex3D, float4, sample(texture, x, y, z), float x, float y, float z)
__GRIDSAN_TEXTURE_READS(tex1DLayered, float, sample(texture, x, layer), float x, int layer)
__GRIDSAN_TEXTURE_READS(tex2DLayered, float2, sample(texture, x, y, layer), float x, float y, int layer)
__GRIDSAN_TEXTURE_READS(texCubemap, float4, sample_cube(texture, x, y, z), float x, float y, float z)
__GRIDSAN_TEXTURE_READS(texCubemapLayered, float4, sample_cube(texture, x, y, z, layer), float x, float y,
                        float z, int layer)

#undef __GRIDSAN_TEXTURE_READS
#undef __GRIDSAN_TEXTURE_READ
