// What gridsan cannot give a kernel is named, and stops only that kernel.
// RUN(staged): gridsan launch %s --kernel staged --threads 1 --group-size 1 --arg out=1
// RUN(cube): gridsan launch %s --kernel cube --threads 1 --group-size 1 --arg out=1
// RUN(drawing): gridsan launch %s --kernel drawing --threads 1 --group-size 1
// RUN(plain): gridsan launch %s --kernel plain --threads 1 --group-size 1 --arg out=1 --print out
// STATUS(staged,cube,drawing): 3
// OUTPUT(plain): out = [1]
#include <metal_stdlib>
using namespace metal;

struct Input { float value [[attribute(0)]]; };

kernel void staged(Input input [[stage_in]], device float *out) { *out = input.value; }
kernel void cube(texturecube<float> sky, device float *out) { *out = sky.get_width(); }
fragment float4 drawing() { return 0; }
kernel void plain(device float *out) { *out = 1; }
