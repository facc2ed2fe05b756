// RUN: gridsan launch %s --kernel early_return --threads 256 --group-size 256 --arg n=232
// RUN: gridsan launch %s --kernel two_barriers --threads 16 --group-size 16
// RUN: gridsan launch %s --kernel all_groups --groups 2000 --group-size 4 --arg arrived=1:zeros
kernel void early_return(int n) {
  if (get_global_id(0) >= n) return;
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void two_barriers(void) {
  if (get_local_id(0) % 2 == 0) barrier(CLK_LOCAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void all_groups(global uint *arrived) {
  if (get_local_id(0) == 0) {
    atomic_inc(arrived);
    while (atomic_or(arrived, 0) < get_num_groups(0)) {}
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
}
