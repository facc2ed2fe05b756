// sum.cl, fixed: every thread reaches the barrier, and only the read is guarded.
kernel void sum(global const float *in, global float *out, local float *tile, int n) {
  const int i = get_global_id(0), lid = get_local_id(0);
  tile[lid] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lid != 0) return;

  float total = 0;
  for (int k = 0; k < get_local_size(0) && i + k < n; ++k) total += tile[k];
  out[get_group_id(0)] = total;
}
