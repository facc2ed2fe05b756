// A barrier among the lanes that share a key does not order what other lanes read.
// RUN(ok): gridsan launch %s --groups 1 --group-size 32 --arg keys=32:0,1,2,1 --arg counts=3 --print counts --werror
// RUN(bug): gridsan launch %s -DBUG --groups 1 --group-size 32 --arg keys=32:0,1,2,1 --arg counts=3
// OUTPUT(ok): counts = [8, 16, 8]
__global__ void tally(const int *keys, int *counts) {
  __shared__ int bins[3];
  int lane = threadIdx.x, key = keys[lane];
  unsigned peers = __match_any_sync(~0u, key);
  if (lane == 31 - __clz(peers)) bins[key] = __popc(peers); // EXPECT(bug): data-race
#ifdef BUG
  __syncwarp(peers);
#else
  __syncwarp();
#endif
  if (lane < 3) counts[lane] = bins[2 - lane]; // EXPECT(bug): data-race
}
