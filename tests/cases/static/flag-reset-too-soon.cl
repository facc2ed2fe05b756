// The loop's condition would be uniform, but the next lap clears the flag while others still read it.
// RUN(bug): gridsan check %s
// RUN(fixed): gridsan check %s -DFIXED --werror
// ALLOW(bug): barrier-divergence
kernel void settle(global int *values)
{
    local int changed;
    int again;
    do {
        if (get_local_id(0) == 0) changed = 0; // EXPECT(bug): data-race
        barrier(CLK_LOCAL_MEM_FENCE);
        if (values[get_global_id(0)] > 1) {
            values[get_global_id(0)] /= 2;
            atomic_or(&changed, 1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        again = changed;
#ifdef FIXED
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    } while (again);
}
