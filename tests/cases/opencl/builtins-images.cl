// Reads with and without samplers, writes, and queries.
// RUN: gridsan launch %s --threads 1 --group-size 1 --arg plane=2x2:iota --arg volume=2x1x3:iota --arg line=2:zeros --print line
// OUTPUT: line = [0, 0, 0, 0, 20, 21, 22, 23]
#include "check.h"

constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void images(read_only image2d_t plane, read_only image3d_t volume, write_only image1d_t line) {
    const sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    CHECK_LANES(read_imagef(plane, (int2)(0, 1)) == (float4)(8, 9, 10, 11));
    CHECK_LANES(read_imagef(plane, border, (int2)(-1, 0)) == 0);
    CHECK_LANES(read_imagef(plane, smooth, (float2)(1.5f, 0.25f)) == (float4)(2, 3, 4, 5));
    CHECK_LANES(read_imageh(plane, (int2)(1, 0)) == (half4)(4, 5, 6, 7));

    CHECK_LANES(get_image_dim(volume) == (int4)(2, 1, 3, 0));
    CHECK(get_image_width(line) == 2 && get_image_channel_order(plane) == CLK_RGBA);
    CHECK(get_image_channel_data_type(plane) == CLK_FLOAT);
    CHECK(get_image_channel_data_type(line) == CLK_UNSIGNED_INT32);

    int4 at;  // The fourth coordinate is ignored.
    at.xyz = (int3)(1, 0, 2);
    write_imageui(line, 1, convert_uint4(read_imagei(volume, border, at)));
}
