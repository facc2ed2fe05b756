// RUN: gridsan launch %s --threads 1
// RUN: gridsan launch %s --threads 1 --arg in=4 --arg tile=4 --arg size=3 --arg image=2x2 --arg sampler=none
// RUN: gridsan launch %s --threads 1 --arg in=4:ones --arg tile=4 --arg size=3,3 --arg image=2x2 --arg sampler=none
// RUN: gridsan launch %s --threads 1 --arg in=4 --arg tile=4 --arg size=3,-1 --arg image=2x2 --arg sampler=none
kernel void idle(global const float4 *in, local int *tile, uint2 size, read_only image2d_t image,
                 sampler_t sampler) {}
