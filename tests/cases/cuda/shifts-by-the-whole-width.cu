// PTX clamps a shift's count to the width, where the host's processor wraps it round.
// RUN: gridsan launch %s --groups 1 --group-size 32 --arg out=7 --arg lanes=32 --print out
// OUTPUT: out = [-1, 0, -1, 0, 16, -2, 0]
__global__ void shifts(int *out, int lanes)
{
    unsigned mask = (1u << lanes) - 1;
    __syncwarp(mask);
    if (threadIdx.x != 0) return;
    out[0] = mask;
    out[1] = 0xf0u >> (lanes + 1);
    out[2] = -256 >> (lanes + 1);
    out[3] = 256 >> (lanes + 1);
    out[4] = (1ull << (lanes + 4)) >> lanes;
    out[5] = -8 >> (lanes - 30);
    out[6] = 1ull << 2 * lanes;
}
