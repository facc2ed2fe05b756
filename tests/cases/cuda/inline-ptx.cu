// Inline PTX runs under every check, and what it does is blamed on its statement.
// RUN(right): gridsan launch %s --kernel right --threads 64 --group-size 64 --arg out=64
// OUTPUT(right): scan 528, swapped 62, loop 128
// RUN(overrun): gridsan launch %s --kernel overrun --threads 32 --group-size 32
// RUN(misaligned): gridsan launch %s --kernel misaligned --threads 1 --group-size 1 --arg in=8:iota
// RUN(race): gridsan launch %s --kernel race --threads 2 --group-size 1 --arg out=2:zeros
// RUN(unset): gridsan launch %s --kernel unset --threads 2 --group-size 2 --arg out=2
// RUN(unknown): gridsan launch %s --kernel unknown --threads 1 --group-size 1
// STATUS(unknown): 3
#include <cstdio>

__device__ int scan_warp(int value) {
  for (int distance = 1; distance < 32; distance *= 2)
    asm volatile(
        "{ .reg .s32 other; .reg .pred p;"
        "  shfl.sync.up.b32 other|p, %0, %1, 0, -1;"
        "  @p add.s32 %0, %0, other; }"
        : "+r"(value)
        : "r"(distance));
  return value;
}

__global__ void right(int *out) {
  __shared__ int tile[64];
  unsigned lane, power = 1;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  const int scan = scan_warp(lane + 1);

  // All lanes but the first pass on a value that they never set.
  int only_first;
  if (lane == 0) only_first = 0;
  asm volatile("shfl.sync.idx.b32 %0, %0, 0, 31, -1;" : "+r"(only_first));

  const unsigned base = __cvta_generic_to_shared(tile);
  asm volatile("st.shared.u32 [%0], %1; bar.sync 0;" ::"r"(base + 4 * threadIdx.x), "r"(threadIdx.x) : "memory");
  int swapped;
  asm volatile("ld.shared.u32 %0, [%1+%2];" : "=r"(swapped) : "r"(base), "n"(62 * 4));
  asm("{ .reg .pred p; again%=: shl.b32 %0, %0, 1; setp.lt.u32 p, %0, 100; @p bra again%=; }" : "+r"(power));

  asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 63; @p exit; }" ::"r"(threadIdx.x + only_first));
  printf("scan %d, swapped %d, loop %u\n", scan, swapped, power);
}

__global__ void overrun() {
  __shared__ int tile[32];
  const unsigned address = __cvta_generic_to_shared(tile + threadIdx.x);
  asm volatile("st.shared.u32 [%0+4], 1;" ::"r"(address));  // EXPECT(overrun): out-of-bounds
}

__global__ void misaligned(const int *in) {
  int x, y;
  asm volatile("ld.global.v2.u32 {%0, %1}, [%2+4];" : "=r"(x), "=r"(y) : "l"(in));  // EXPECT(misaligned): misaligned-access
}

__global__ void race(int *out) {
  asm volatile("red.global.inc.u32 [%0], 9;" ::"l"(out));
  asm volatile("st.global.cg.u32 [%0+4], %1;" ::"l"(out), "r"(blockIdx.x));  // EXPECT(race): data-race
}

__global__ void unset(int *out) {
  int value;
  asm("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p mov.u32 %0, 1; }" : "=r"(value) : "r"(threadIdx.x));
  if (value != 0) out[threadIdx.x] = 1;  // EXPECT(unset): uninitialized
}

__global__ void unknown() { asm volatile("fence.proxy.async;"); }
