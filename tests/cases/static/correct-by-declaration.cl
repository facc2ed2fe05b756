// Each barrier is uniform only in the launches that the source, or the user, allows.
// RUN(declared): gridsan check %s --werror
// RUN(pinned): gridsan check %s -DBARE --kernel half_of --group-size 64 --werror
// RUN(pinned-bound): gridsan check %s -DBARE --kernel whole_groups --group-size 64 --arg n=4096 --werror
// RUN(bare): gridsan check %s -DBARE
#ifdef BARE
#define SIZE
#define ASSUME(condition)
#else
#define SIZE __attribute__((reqd_work_group_size(64, 1, 1)))
#define ASSUME __builtin_assume
#endif

SIZE kernel void half_of(global int *out)
{
    if (get_local_id(0) < 64)
        barrier(CLK_GLOBAL_MEM_FENCE); // EXPECT(bare): barrier-divergence
    out[get_global_id(0)] = 1;
}

kernel void whole_groups(global int *out, uint n)
{
    ASSUME(n % get_local_size(0) == 0);
    if (get_global_id(0) >= n) return;
    barrier(CLK_GLOBAL_MEM_FENCE); // EXPECT(bare): barrier-divergence
    out[get_global_id(0)] = 1;
}

SIZE kernel void strided(global int *out)
{
    for (int i = get_local_id(0); i < 1024; i += get_local_size(0)) {
        out[1024 * get_group_id(0) + i] = i;
        barrier(CLK_GLOBAL_MEM_FENCE); // EXPECT(bare): barrier-divergence
    }
}
