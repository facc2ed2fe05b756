// Correct. Resources come in an argument buffer, in a struct and in arrays, and each is bound by its own name.
// RUN: gridsan launch %s --threads 2 --group-size 2 --arg job.in=2:iota --arg job.scale=10,100 --arg job.image=1x1:7 --arg job.parts[0]=1:1 --arg job.parts[1]=1:2 --arg io.out=2 --arg maps[0]=1x1:1000 --arg maps[1]=2x1:iota --arg smooth=linear,normalized,clamp-to-edge --print io.out
// OUTPUT: io.out = [1010, 1121]
#include <metal_stdlib>
using namespace metal;

struct Job {
    device const float *in [[id(0)]];
    float2 scale [[id(1)]];
    texture2d<float> image [[id(2)]];
    array<constant int *, 2> parts [[id(3)]];
};

struct Io {
    device float *out [[buffer(1)]];
    uint id [[thread_position_in_grid]];
};

kernel void gather(constant Job &job [[buffer(0)]], Io io,
                   const array<texture2d<float>, 2> maps [[texture(0)]], sampler smooth) {
    io.out[io.id] = job.in[io.id] * (job.scale.x + job.scale.y) + job.image.read(uint2(0)).r +
                    *job.parts[io.id] + maps[0].read(uint2(0)).r + maps[1].sample(smooth, float2(0.5)).r;
}
