// RUN(bytes): gridsan launch %s --kernel bytes --threads 64 --group-size 8 --arg data=64 --werror
// RUN(overlap): gridsan launch %s --kernel overlap --threads 2 --group-size 1 --arg data=2:zeros
// RUN(same): gridsan launch %s --kernel same_value --threads 64 --group-size 8 --arg found=1:zeros
// RUN(reset): gridsan launch %s --kernel reset_without_barrier --threads 8 --group-size 8 --arg out=1
// RUN(peek): gridsan launch %s --kernel peek --threads 8 --group-size 8 --arg count=1:zeros --arg out=1
// RUN(last): gridsan launch %s --kernel one_reader_writes --threads 8 --group-size 8 --arg data=1:3 --arg out=8 --arg writer=7
// RUN(first): gridsan launch %s --kernel one_reader_writes --threads 8 --group-size 8 --arg data=1:3 --arg out=8 --arg writer=0
// RUN(ends): gridsan launch %s --kernel far_apart --threads 2000000 --group-size 250 --arg data=2000000:zeros
// RUN(flag): gridsan launch %s --kernel flag --threads 2 --group-size 1 --arg data=1:zeros --arg out=1
// RUN(early): gridsan launch %s --kernel copies -DEARLY --threads 4 --group-size 4 --arg in=4:iota --arg out=4
// RUN(unready): gridsan launch %s --kernel copies -DUNREADY --threads 4 --group-size 4 --arg in=4:iota --arg out=4
// RUN(copies): gridsan launch %s --kernel copies --threads 4 --group-size 4 --arg in=4:iota --arg out=4 --print out --werror
// OUTPUT(copies): out = [1, 2, 3, 4]
// ALLOW(early): api-misuse
kernel void bytes(global uchar *data) { data[get_global_id(0)] = 1; }

kernel void overlap(global uint *data) {
    if (get_global_id(0) == 0)
        data[1] = 7; // EXPECT(overlap): data-race
    else
        ((global uchar *)data)[6] = 9; // EXPECT(overlap): data-race
}

kernel void same_value(global int *found) {
    *found = 1; // EXPECT-WARNING(same): data-race
}

kernel void reset_without_barrier(global int *out) {
    local int count;
    if (get_local_id(0) == 0) count = 0; // EXPECT(reset): data-race
    atomic_inc(&count); // EXPECT(reset): data-race
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) *out = count;
}

kernel void peek(global int *count, global int *out) {
    atomic_inc(count); // EXPECT(peek): data-race
    if (get_local_id(0) == 7) *out = *count; // EXPECT(peek): data-race
}

kernel void one_reader_writes(global int *data, global int *out, int writer) {
    out[get_local_id(0)] = *data; // EXPECT(last,first): data-race
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == writer) *data = 4; // EXPECT(last,first): data-race
}

kernel void far_apart(global int *data) {
    const size_t me = get_global_id(0);
    data[me == get_global_size(0) - 1 ? 0 : me] = me + 1; // EXPECT(ends): data-race
}

kernel void flag(volatile global int *data, global int *out) {
    if (get_global_id(0) == 0)
        *data = 1; // EXPECT-WARNING(flag): data-race
    else
        *out = *data;
}

kernel void copies(global const int *in, global int *out) {
    local int tile[4];
    event_t arrival = async_work_group_copy(tile, in, 4, 0); // EXPECT(early): data-race
#ifdef EARLY
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    wait_group_events(1, &arrival);
#endif
    tile[get_local_id(0)] += 1; // EXPECT(early,unready): data-race
#ifndef UNREADY
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    event_t departure = async_work_group_copy(out, tile, 4, 0); // EXPECT(unready): data-race
    wait_group_events(1, &departure);
}
