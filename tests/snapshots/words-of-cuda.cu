// The help speaks of what CUDA offers.
// RUN: gridsan run %s
__global__ void paint(cudaSurfaceObject_t surface) { surf2Dwrite(1.0f, surface, 16, 0); }
__global__ void clear(int* data) { data[0] = 0; }
__global__ void count(int* total) {
  if (threadIdx.x == 0) atomicAdd(total, 1);
  if (threadIdx.x == 1) *total = 5;
}

int main() {
  cudaResourceDesc resource{cudaResourceTypeArray};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&resource.res.array.array, &format, 4, 2, cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t surface;
  cudaCreateSurfaceObject(&surface, &resource);
  paint<<<1, 1>>>(surface);
  int* total;
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  count<<<1, 2>>>(total);
  clear<<<1, 1>>>(reinterpret_cast<int*>(4096L << 32));
}
