// Nothing is wrong. `launch` reads and prints the 16-bit floats as numbers, and not as their bits.
// RUN: gridsan launch %s --threads 1 --group-size 1 --arg halves=2:1.5,0 --arg brains=2:1.5,0 --arg pair=1:iota --arg scale=2 --print halves --print brains --print pair
// OUTPUT: halves = [1.5, 3]
// OUTPUT: brains = [1.5, 3]
// OUTPUT: pair = [0, 2]
#include <cuda_bf16.h>

__global__ void scale_all(half *halves, nv_bfloat16 *brains, nv_bfloat162 *pair, nv_bfloat16 scale) {
    halves[1] = halves[0] + halves[0];
    brains[1] = brains[0] * scale;
    pair->y *= scale;
}
