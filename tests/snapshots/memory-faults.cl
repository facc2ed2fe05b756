// RUN: gridsan launch %s --kernel scale --threads 1024 --group-size 64 --arg data=1000:iota --arg n=1000
// RUN: gridsan launch %s --kernel halo --threads 8,8 --group-size 8,8 --arg out=64
// RUN: gridsan launch %s --kernel unaligned --threads 2 --group-size 2 --arg rows=12:iota --arg out=2
// RUN: gridsan launch %s --kernel null --threads 1 --group-size 1
// RUN: gridsan launch %s --kernel edge --threads 4,2 --group-size 4,2 --arg picture=3x2
// RUN: gridsan launch %s --kernel too_few --threads 960 --group-size 64 --arg out=1000 --arg n=1000
kernel void scale(global float *data, int n) {
  data[get_global_id(0)] *= 2;
}

int left_of(local int *cell) { return cell[-1]; }

kernel void halo(global int *out) {
  local int tile[64];
  const int me = get_local_id(1) * 8 + get_local_id(0);
  tile[me] = me;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[me] = left_of(tile + me);
}

kernel void unaligned(global const float *rows, global float4 *out) {
  out[get_global_id(0)] = *(global const float4 *)(rows + 6 * get_global_id(0));
}

kernel void null(void) {
  global int *nowhere = 0;
  nowhere[3] = 1;
}

kernel void edge(write_only image2d_t picture) {
  write_imagef(picture, (int2)(get_global_id(0), get_global_id(1)), 1.0f);
}

kernel void too_few(global int *out, int n) {
  if (get_global_id(0) < n) out[get_global_id(0)] = 0;
}
