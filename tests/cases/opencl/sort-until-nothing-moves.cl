// Without the last barrier, a thread clears the flag for the next round while others still read it.
// RUN(ok): gridsan launch %s --threads 10 --group-size 5 --arg keys=10:3,1,4,1,5,9,2,6,5,3 --print keys --werror
// RUN(bug): gridsan launch %s -DBUG --threads 10 --group-size 5 --arg keys=10:3,1,4,1,5,9,2,6,5,3
// OUTPUT(ok): keys = [1, 1, 3, 4, 5, 2, 3, 5, 6, 9]
// ALLOW(bug): barrier-divergence
kernel void odd_even(global short *keys) {
  local short row[5]; local int moved;
  int me = get_local_id(0), again;
  row[me] = keys[get_global_id(0)];
  do {
    if (me == 0) moved = 0; // EXPECT(bug): data-race
    for (int phase = 0; phase < 2; phase++) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (me % 2 == phase && me < 4 && row[me] > row[me + 1]) { short t = row[me]; row[me] = row[me + 1]; row[me + 1] = t; atomic_or(&moved, 1); }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    again = moved; // EXPECT(bug): data-race
#ifndef BUG
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
  } while (again);
  keys[get_global_id(0)] = row[me];
}
