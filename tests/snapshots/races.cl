// RUN: gridsan launch %s --kernel reverse --threads 64 --group-size 64 --arg data=64:iota
// RUN: gridsan launch %s --kernel wrong_fence --threads 4 --group-size 4 --arg data=4:zeros --arg out=4
// RUN: gridsan launch %s --kernel total --threads 4 --group-size 1 --arg sum=1:zeros --threads-on-host 1
kernel void reverse(global int *data) {
  local int tile[64];
  const int me = get_local_id(0);
  tile[me] = data[me];
  data[me] = tile[63 - me];
}

kernel void wrong_fence(global int *data, global int *out) {
  const int me = get_local_id(0);
  data[me] = me;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[me] = data[3 - me];
}

kernel void total(global int *sum) {
  *sum += 1;
}
