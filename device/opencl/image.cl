// Reads, writes and queries of images. The engine does the sampling and knows the formats.
#include "operands.h"

_Static_assert(CLK_NORMALIZED_COORDS_TRUE == gridsan_sampler_normalized &&
                   CLK_ADDRESS_NONE == gridsan_sampler_address_none &&
                   CLK_ADDRESS_CLAMP_TO_EDGE == gridsan_sampler_clamp_to_edge &&
                   CLK_ADDRESS_CLAMP == gridsan_sampler_clamp_to_border &&
                   CLK_ADDRESS_REPEAT == gridsan_sampler_repeat &&
                   CLK_ADDRESS_MIRRORED_REPEAT == gridsan_sampler_mirrored_repeat &&
                   CLK_FILTER_NEAREST == gridsan_sampler_nearest &&
                   CLK_FILTER_LINEAR == gridsan_sampler_linear,
               "a sampler's initializer is its bits");

// Clang calls this for each use of a sampler that the source defines.
constant void* __translate_sampler_initializer(int bits) { return (constant void*)(ulong)(uint)bits; }

#define ADDRESS(image) __builtin_astype(image, global void*)

// The fourth component of a coordinate is ignored, so it need not be defined.
#define COORDINATES(T)                                                                             \
  HELPER uint4 padded(T at) { return (uint4)(as_uint(at), 0, 0, 0); }                              \
  HELPER uint4 padded(T##2 at) { return (uint4)(as_uint2(at), 0, 0); }                             \
  HELPER uint4 padded(T##4 at) { return (uint4)(as_uint(at.x), as_uint(at.y), as_uint(at.z), 0); }

COORDINATES(int)
COORDINATES(float)

// For each type of texel: the CHANNEL type that the engine is told, and conversions from and to its bits.
#define TEXEL(T, CHANNEL, from_bits, to_bits)          \
  enum { CHANNEL_##T = TYPE_##CHANNEL };               \
  HELPER T T##_texel(uint4 bits) { return from_bits; } \
  HELPER uint4 texel_bits(T texel) { return to_bits; }

TEXEL(float4, float, as_float4(bits), as_uint4(texel))
TEXEL(int4, int, as_int4(bits), as_uint4(texel))
TEXEL(uint4, uint, bits, texel)
TEXEL(half4, float, CONVERT(half, 4, as_float4(bits)), as_uint4(CONVERT(float, 4, texel)))
TEXEL(float, float, as_float(bits.x), (uint4)(as_uint(texel), 0, 0, 0))

#define READ(T, sampler, COORDINATE) \
  T##_texel(__gridsan_image_read(ADDRESS(image), sampler, padded(at), TYPE_##COORDINATE, CHANNEL_##T))

// N is the width of the image's coordinates.
#define UNSAMPLED(IMAGE, N, suffix, T)                                                          \
  BUILTIN T read_image##suffix(read_only IMAGE image, int##N at) { return READ(T, 0, int); }    \
  BUILTIN T read_image##suffix(read_write IMAGE image, int##N at) { return READ(T, 0, int); }   \
  BUILTIN void write_image##suffix(write_only IMAGE image, int##N at, T texel) {                \
    __gridsan_image_write(ADDRESS(image), as_int4(padded(at)), texel_bits(texel), CHANNEL_##T); \
  }                                                                                             \
  BUILTIN void write_image##suffix(read_write IMAGE image, int##N at, T texel) {                \
    __gridsan_image_write(ADDRESS(image), as_int4(padded(at)), texel_bits(texel), CHANNEL_##T); \
  }

#define SAMPLED(IMAGE, N, suffix, T)                                                    \
  UNSAMPLED(IMAGE, N, suffix, T)                                                        \
  BUILTIN T read_image##suffix(read_only IMAGE image, sampler_t sampler, int##N at) {   \
    return READ(T, as_ulong(sampler), int);                                             \
  }                                                                                     \
  BUILTIN T read_image##suffix(read_only IMAGE image, sampler_t sampler, float##N at) { \
    return READ(T, as_ulong(sampler), float);                                           \
  }

#define FOR_COLOURS(F, ...) \
  F(__VA_ARGS__, f, float4) F(__VA_ARGS__, i, int4) F(__VA_ARGS__, ui, uint4) F(__VA_ARGS__, h, half4)

FOR_COLOURS(SAMPLED, image1d_t, )
FOR_COLOURS(UNSAMPLED, image1d_buffer_t, )
FOR_COLOURS(SAMPLED, image1d_array_t, 2)
FOR_COLOURS(SAMPLED, image2d_t, 2)
FOR_COLOURS(SAMPLED, image2d_array_t, 4)
FOR_COLOURS(SAMPLED, image3d_t, 4)
SAMPLED(image2d_depth_t, 2, f, float)
SAMPLED(image2d_array_depth_t, 4, f, float)

// The tables follow the enumerators of abi/image.hpp.
#define CODE_OF(name, ...)                                                    \
  static PURE int name(uint enumerator) {                                     \
    static constant int codes[] = {__VA_ARGS__};                              \
    return enumerator < sizeof codes / sizeof *codes ? codes[enumerator] : 0; \
  }

CODE_OF(order_code, CLK_R, CLK_A, CLK_RG, CLK_RA, CLK_RGBA, CLK_BGRA, CLK_ARGB, CLK_ABGR, CLK_INTENSITY,
        CLK_LUMINANCE, CLK_DEPTH, CLK_sRGBA)
CODE_OF(type_code, CLK_SNORM_INT8, CLK_SNORM_INT16, CLK_UNORM_INT8, CLK_UNORM_INT16, CLK_SIGNED_INT8,
        CLK_SIGNED_INT16, CLK_SIGNED_INT32, CLK_UNSIGNED_INT8, CLK_UNSIGNED_INT16, CLK_UNSIGNED_INT32,
        CLK_HALF_FLOAT, CLK_FLOAT)

#define QUERY(what) __gridsan_image_query(ADDRESS(image), gridsan_image_##what)

#define LINE_QUERIES(IMAGE)                                                                       \
  BUILTIN int get_image_width(IMAGE image) { return QUERY(width); }                               \
  BUILTIN int get_image_channel_order(IMAGE image) { return order_code(QUERY(channel_order)); }   \
  BUILTIN int get_image_channel_data_type(IMAGE image) { return type_code(QUERY(channel_type)); }

#define PLANE_QUERIES(IMAGE)                                                              \
  LINE_QUERIES(IMAGE)                                                                     \
  BUILTIN int get_image_height(IMAGE image) { return QUERY(height); }                     \
  BUILTIN int2 get_image_dim(IMAGE image) { return (int2)(QUERY(width), QUERY(height)); }

#define VOLUME_QUERIES(IMAGE)                                                                              \
  LINE_QUERIES(IMAGE)                                                                                      \
  BUILTIN int get_image_height(IMAGE image) { return QUERY(height); }                                      \
  BUILTIN int get_image_depth(IMAGE image) { return QUERY(depth); }                                        \
  BUILTIN int4 get_image_dim(IMAGE image) { return (int4)(QUERY(width), QUERY(height), QUERY(depth), 0); }

#define ARRAY_QUERIES(LAYER_QUERIES, IMAGE)                                  \
  LAYER_QUERIES(IMAGE)                                                       \
  BUILTIN size_t get_image_array_size(IMAGE image) { return QUERY(layers); }

#define QUERIES(access)                                      \
  LINE_QUERIES(access image1d_t)                             \
  LINE_QUERIES(access image1d_buffer_t)                      \
  ARRAY_QUERIES(LINE_QUERIES, access image1d_array_t)        \
  PLANE_QUERIES(access image2d_t)                            \
  PLANE_QUERIES(access image2d_depth_t)                      \
  ARRAY_QUERIES(PLANE_QUERIES, access image2d_array_t)       \
  ARRAY_QUERIES(PLANE_QUERIES, access image2d_array_depth_t) \
  VOLUME_QUERIES(access image3d_t)

QUERIES(read_only)
QUERIES(write_only)
QUERIES(read_write)
