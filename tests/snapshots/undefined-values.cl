// RUN: gridsan launch %s --kernel short_group --threads 6 --group-size 4 --arg out=2 --build-options -cl-std=CL2.0
// RUN: gridsan launch %s --kernel unset --threads 2 --group-size 2 --arg out=2:zeros
// RUN: gridsan launch %s --kernel mean --threads 1 --group-size 1 --arg out=1 --arg sum=7 --arg count=0
// RUN: gridsan launch %s --kernel small_id --threads 40000 --group-size 100 --arg out=1
kernel void short_group(global int *out) {
  local int slots[4];
  slots[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) != 0) return;
  int total = 0;
  for (int i = 0; i < 4; i++) total += slots[i];
  out[get_group_id(0)] = total;
}

kernel void unset(global int *out) {
  int best;
  if (get_global_id(0) == 0) best = 3;
  if (best > 2) out[get_global_id(0)] = 1;
}

kernel void mean(global int *out, int sum, int count) {
  const int quotient = sum / count;
  *out = quotient;
}

kernel void small_id(global int *out) {
  const short id = get_global_id(0);
  if (id == 0) *out = 1;
}
