// A struct is copied whole, and a member is used later. The read to blame is the copy.
// RUN(global): gridsan launch %s --kernel from_global --threads 4 --arg in=4 --arg out=4
// RUN(shared): gridsan launch %s --kernel from_shared --threads 4 --arg pick=1 --arg out=4
__global__ void from_global(const uchar3* in, int* out) {
  uchar3 pixel;
  pixel = in[threadIdx.x];  // EXPECT(global): uninitialized
  out[threadIdx.x] = pixel.y + 1;
}

__global__ void from_shared(int pick, float* out) {
  __shared__ float4 tile[4];
  float4 kept[2];
  if (threadIdx.x < 3) tile[threadIdx.x] = make_float4(1, 2, 3, 4);
  __syncthreads();
  kept[pick] = tile[threadIdx.x];  // EXPECT(shared): uninitialized
  out[threadIdx.x] = 2 * kept[pick].w;
}
