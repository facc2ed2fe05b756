// Each kernel splits its group only for values that no search would hit on, or that the solver cannot follow.
// RUN: gridsan check %s -cl-std=CL2.0
kernel void mode_through_local_memory(global const int *modes)
{
    local int mode;
    if (get_local_id(0) == 0) mode = modes[3];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (mode == 0x5eed1234 && get_local_id(0) == 2)
        barrier(CLK_LOCAL_MEM_FENCE); // EXPECT: barrier-divergence
}

kernel void late_lap(int laps)
{
    for (int lap = 0; lap < laps; ++lap) {
        if (lap == 700 && get_local_id(0) == 1) continue;
        barrier(CLK_LOCAL_MEM_FENCE); // EXPECT: barrier-divergence
    }
}

kernel void far_group(global const float *weights)
{
    if (get_group_id(0) == 4321 && get_local_id(1) == 3 && weights[40] == 0.375f) return;
    barrier(CLK_LOCAL_MEM_FENCE); // EXPECT: barrier-divergence
}

kernel void converges(global const float *in)
{
    for (float x = in[get_global_id(0)]; sqrt(x) > 2; x *= 0.5f)
        barrier(CLK_LOCAL_MEM_FENCE); // EXPECT: barrier-divergence
}

kernel void tickets(global int *counter)
{
    if (atomic_inc(counter) == 0)
        sub_group_barrier(CLK_LOCAL_MEM_FENCE); // EXPECT: barrier-divergence
}

kernel void private_table(int which)
{
    int table[4] = {0, 0, 0, 0};
    table[get_local_id(0) % 4] = 1;
    if (table[which & 3])
        barrier(CLK_LOCAL_MEM_FENCE); // EXPECT: barrier-divergence
}

kernel void own_flags(void)
{
    barrier(get_local_id(0) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE); // EXPECT: barrier-divergence
}
