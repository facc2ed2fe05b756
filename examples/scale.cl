// Doubles each element. Build it with -DGUARD for launches that have more work-items than elements.
kernel void scale(global float *data, int n) {
  int i = get_global_id(0);
#ifdef GUARD
  if (i >= n) return;
#endif
  data[i] *= 2;
}
