// Each group adds up its part of `in`. The launch is rounded up to whole groups, and the guard against the
// extra threads has a bug: they leave before the barrier.
kernel void sum(global const float *in, global float *out, local float *tile, int n) {
  const int i = get_global_id(0), lid = get_local_id(0);
  if (i >= n) return;
  tile[lid] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lid != 0) return;

  float total = 0;
  for (int k = 0; k < get_local_size(0) && i + k < n; ++k) total += tile[k];
  out[get_group_id(0)] = total;
}
