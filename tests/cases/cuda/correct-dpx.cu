// Nothing is wrong. The DPX functions agree with a toolkit's, which Clang has only on the device.
// RUN(own): gridsan run %s --werror -DON_HOST
// RUN(toolkit): gridsan run %s --werror --cuda-headers toolkit
// OUTPUT(own): checked 2
// OUTPUT(toolkit): checked 1
#include <cassert>
#include <climits>
#include <cstdio>

__host__ __device__ unsigned halves(int high, int low) { return unsigned(high) << 16 | (low & 0xffff); }

#ifdef ON_HOST
__host__
#endif
    __device__ void check(int* count) {
  assert(__vimax3_s32(-4, 2, 1) == 2 && __vimin3_u32(-4, 2, 3) == 2 && __vimin3_s32_relu(-4, 2, 1) == 0);
  assert(__viaddmax_s32(5, -7, -3) == -2 && __viaddmax_s32_relu(5, -7, -3) == 0);
  assert(__viaddmin_u32(UINT_MAX, 3, 9) == 2 && __vimax_s32_relu(-1, 6) == 6);

  assert(__vimax3_s16x2(halves(-1, 5), halves(-2, 6), halves(-3, 4)) == halves(-1, 6));
  assert(__vimax3_u16x2(halves(1, -5), halves(-2, 6), halves(3, 4)) == halves(-2, -5));
  assert(__viaddmin_s16x2(halves(1, -1), halves(1, 1), halves(9, 9)) == halves(2, 0));
  assert(__viaddmin_s16x2_relu(halves(1, 3), halves(-4, 4), halves(9, 5)) == halves(0, 5));
  assert(__vimin_s16x2_relu(halves(7, -1), halves(8, 2)) == halves(7, 0));

  bool high = false;
  bool low = false;
  assert(__vibmax_s32(3, 3, &high) == 3 && high && __vibmin_u32(-1, 2, &high) == 2 && !high);
  assert(__vibmax_s16x2(halves(2, -1), halves(1, 0), &high, &low) == halves(2, 0) && high && !low);
  assert(__vibmin_u16x2(halves(-1, 4), halves(1, 4), &high, &low) == halves(1, 4) && !high && low);
  ++*count;
}

__global__ void on_device(int* count) { check(count); }

int main() {
  int* count = nullptr;
  cudaMallocManaged(&count, sizeof *count);
  *count = 0;
  on_device<<<1, 1>>>(count);
  cudaDeviceSynchronize();
#ifdef ON_HOST
  check(count);
#endif
  std::printf("checked %d\n", *count);
  cudaFree(count);
}
