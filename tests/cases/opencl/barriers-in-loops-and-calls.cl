// Threads must meet at one barrier, through the same calls, in the same iteration, with the same flags.
// RUN(calls): gridsan launch %s --kernel two_calls --threads 4 --group-size 4
// RUN(laps): gridsan launch %s --kernel other_laps --threads 4 --group-size 4
// RUN(flags): gridsan launch %s --kernel other_flags --threads 4 --group-size 4
// RUN(trips): gridsan launch %s --kernel other_trips --threads 4 --group-size 4
// RUN(uniform): gridsan launch %s --kernel uniform --threads 8 --group-size 4 --arg out=8 --print out --werror
// RUN(many): gridsan launch %s --kernel many_regions --threads 4 --group-size 4 --arg out=4 --arg steps=21 --print out --werror
// OUTPUT(uniform): out = [5, 5, 5, 5, 5, 5, 5, 5]
// OUTPUT(many): out = [3, 0, 1, 2]
void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); } // EXPECT(calls): barrier-divergence

kernel void two_calls(void) {
    if (get_local_id(0) < 2)
        meet();
    else
        meet();
}

kernel void other_laps(void) {
    for (int i = 0; i < 2; i++)
        if (i == get_local_id(0) % 2) barrier(CLK_LOCAL_MEM_FENCE); // EXPECT(laps): barrier-divergence
}

kernel void other_flags(void) {
    barrier(get_local_id(0) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE); // EXPECT(flags): barrier-divergence
}

kernel void other_trips(void) {
    for (int i = get_local_id(0); i < 6; i += 4) barrier(CLK_LOCAL_MEM_FENCE); // EXPECT(trips): barrier-divergence
}

// Threads take different ways round the loop, and still meet on each lap that has a barrier.
kernel void uniform(global int *out) {
    int lap = 0, met = 0;
    while (lap++ < 10) {
        if (lap % 2 == 0) {
            barrier(CLK_LOCAL_MEM_FENCE);
            met++;
        }
        if (get_local_id(0) == lap % 4) continue;
        for (int i = 0; i < get_local_id(0); i++) out[get_global_id(0)] = i;
    }
    out[get_global_id(0)] = met;
}

// Each region can reach all the code after it.
#define ROTATE(bit)                              \
    if (steps >> (bit) & 1) {                    \
        ring[me] = mine;                         \
        barrier(CLK_LOCAL_MEM_FENCE);            \
        mine = ring[(me + 1) % 4];               \
        barrier(CLK_LOCAL_MEM_FENCE);            \
    }
#define ROTATE4(bit) ROTATE(bit) ROTATE(bit + 1) ROTATE(bit + 2) ROTATE(bit + 3)
kernel void many_regions(global int *out, int steps) {
    local int ring[4];
    const int me = get_local_id(0);
    int mine = me;
    ROTATE4(0) ROTATE4(4) ROTATE4(8) ROTATE4(12)
    out[me] = mine;
}
