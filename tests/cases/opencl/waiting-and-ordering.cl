// Waits that end are no hang, and a release with an acquire orders what a barrier cannot.
// RUN(pass): gridsan launch %s --kernel pass --groups 40 --group-size 4 --arg data=40 --arg flags=40:zeros --arg out=1 --print out --werror --build-options -cl-std=CL2.0
// RUN(relaxed): gridsan launch %s --kernel pass -DRELAXED --groups 40 --group-size 4 --arg data=40:zeros --arg flags=40:zeros --arg out=1 --build-options -cl-std=CL2.0
// RUN(narrow): gridsan launch %s --kernel pass -DSCOPE=memory_scope_work_group --groups 40 --group-size 4 --arg data=40:zeros --arg flags=40:zeros --arg out=1 --build-options -cl-std=CL2.0
// RUN(lock): gridsan launch %s --kernel locked --threads 512 --group-size 32 --arg lock=1:zeros --arg total=1:zeros --print total --werror --build-options -cl-std=CL2.0
// RUN(last): gridsan launch %s --kernel last_group --groups 3000 --group-size 4 --arg parts=12000 --arg done=1:zeros --arg total=1 --print total --werror --build-options -cl-std=CL2.0
// RUN(lanes): gridsan launch %s --kernel neighbour --threads 64 --group-size 64 --arg step=1 --arg out=64 --werror --build-options -cl-std=CL2.0
// RUN(beyond): gridsan launch %s --kernel neighbour --threads 64 --group-size 64 --arg step=32 --arg out=64 --build-options -cl-std=CL2.0
// RUN(round): gridsan launch %s --kernel round_a_barrier --threads 8 --group-size 4 --arg flag=1:zeros --build-options -cl-std=CL2.0
// RUN(counts): gridsan launch %s --kernel counts_its_laps --threads 2 --group-size 2 --arg flag=1:zeros --arg laps=2 --build-options -cl-std=CL2.0
// RUN(patient): gridsan launch %s --kernel gives_up --threads 2 --group-size 2 --arg flag=1:zeros --arg laps=2 --print laps --build-options -cl-std=CL2.0
// OUTPUT(pass): out = [40]
// OUTPUT(lock): total = [512]
// OUTPUT(last): total = [12000]
// OUTPUT(patient): laps = [5000, 5000]
#ifdef RELAXED
#define ACQUIRE memory_order_relaxed
#else
#define ACQUIRE memory_order_acquire
#endif
#ifndef SCOPE
#define SCOPE memory_scope_device
#endif

// Each group waits for the next, which has not started yet.
kernel void pass(global int *data, global atomic_int *flags, global int *out) {
    const size_t me = get_group_id(0);
    const bool is_last = me + 1 == get_num_groups(0);
    if (get_local_id(0) == 0 && !is_last)
        while (atomic_load_explicit(&flags[me + 1], ACQUIRE, SCOPE) == 0) {}
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 1) data[me] = is_last ? 1 : data[me + 1] + 1; // EXPECT(relaxed,narrow): data-race
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 2) atomic_store_explicit(&flags[me], 1, memory_order_release, SCOPE);
    if (get_global_id(0) == 3) *out = data[0];
}

kernel void locked(global atomic_int *lock, global int *total) {
    int open = 0;
    while (!atomic_compare_exchange_weak(lock, &open, 1)) open = 0;
    *total += 1;
    atomic_store(lock, 0);
}

kernel void last_group(global int *parts, global atomic_uint *done, global int *total) {
    parts[get_global_id(0)] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) != 0) return;
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
    if (atomic_fetch_add_explicit(done, 1, memory_order_relaxed) != get_num_groups(0) - 1) return;
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
    int sum = 0;
    for (size_t i = 0; i < get_global_size(0); i++) sum += parts[i];
    *total = sum;
}

kernel void neighbour(int step, global int *out) {
    local int ring[64];
    const int me = get_local_id(0);
    ring[me] = me; // EXPECT(beyond): data-race
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[me] = ring[me ^ step] + 1; // EXPECT(beyond): data-race
}

kernel void round_a_barrier(global atomic_int *flag) {
    local int seen;
    int mine;
    do { // EXPECT(round): hang
        if (get_local_id(0) == 0) seen = atomic_load(flag);
        barrier(CLK_LOCAL_MEM_FENCE);
        mine = seen;
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (!mine);
}

kernel void counts_its_laps(global atomic_int *flag, global int *laps) {
    int count = 0;
    while (atomic_load(flag) == 0) count++; // EXPECT(counts): hang
    laps[get_global_id(0)] = count;
}

kernel void gives_up(global atomic_int *flag, global int *laps) {
    int count = 0;
    while (atomic_load(flag) == 0 && count < 5000) count++;
    laps[get_global_id(0)] = count;
}
