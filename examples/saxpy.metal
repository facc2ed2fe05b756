// y = ax + y in Metal. It needs no guard, as dispatchThreads runs no extra threads. saxpy.m is its host.
#include <metal_stdlib>

kernel void saxpy(constant float &a, device const float *x, device float *y, uint i [[thread_position_in_grid]]) {
  y[i] += a * x[i];
}
