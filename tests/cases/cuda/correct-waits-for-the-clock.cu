// A loop that reads a clock changes nothing else, and still ends.
// RUN(cycles): gridsan launch %s --kernel pause_for_a_while --groups 3 --group-size 64 --arg done=192 --print done
// RUN(timer): gridsan launch %s --kernel give_up --groups 1 --group-size 1 --arg flag=1:0 --print flag
// OUTPUT(cycles): 1, 1, 1]
// OUTPUT(timer): flag = [2]
__global__ void pause_for_a_while(int *done) {
  const long long start = clock64();
  while (clock64() - start < 1000000) {
  }
  done[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

__device__ unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

__global__ void give_up(volatile int *flag) {
  const unsigned long long start = nanoseconds();
  while (*flag == 0) {
    if (nanoseconds() - start > 1000000) *flag = 2;
  }
}
