// The values that atomics return and leave, and the spaces of generic pointers.
// RUN(legacy): gridsan launch %s --kernel legacy --threads 64 --group-size 16 --arg totals=4:zeros --arg wide=1:zeros --print totals --print wide
// RUN(c11): gridsan launch %s --kernel c11 --build-options -cl-std=CL3.0 --threads 1 --group-size 1 --arg a=1 --print a
// OUTPUT(legacy): totals = [64, -60, 63, 4]
// OUTPUT(legacy): wide = [274877906944]
// OUTPUT(c11): a = [9]
#include "check.h"

kernel void legacy(global int *totals, global ulong *wide) {
    const int i = get_global_id(0);
    atomic_inc(&totals[0]);
    atomic_min(&totals[1], 3 - i);
    atomic_or(&totals[2], i);
    atom_add(wide, 1UL << 32);
    if (get_local_id(0) != 0) return;
    local uint mine;
    mine = 1;
    CHECK(atomic_max(&mine, UINT_MAX) == 1 && atomic_dec(&mine) == UINT_MAX);
    CHECK(atomic_cmpxchg(&mine, 0, 5) == UINT_MAX - 1 && atomic_cmpxchg(&mine, UINT_MAX - 1, 5) == UINT_MAX - 1);
    CHECK(atomic_xchg(&mine, 0) == 5);
    atomic_add(&totals[3], 1);
}

#if __OPENCL_C_VERSION__ >= 200
int space_of(int *p) { return (to_private(p) == p) + 2 * (to_local(p) == p) + 4 * (to_global(p) == p); }

kernel void c11(global atomic_int *a) {
    atomic_init(a, 1);
    CHECK(atomic_fetch_add_explicit(a, 2, memory_order_relaxed, memory_scope_work_group) == 1);
    int expected = 0;
    CHECK(!atomic_compare_exchange_strong(a, &expected, 9) && expected == 3);
    CHECK(atomic_compare_exchange_weak(a, &expected, 9) && atomic_load(a) == 9);

    local atomic_double d;
    atomic_store_explicit(&d, 0.5, memory_order_release);
    CHECK(atomic_exchange(&d, 2.0) == 0.5);
    local atomic_flag flag;
    atomic_flag_clear(&flag);
    CHECK(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));

    local int shared;
    CHECK(space_of(&expected) == 1 && space_of(&shared) == 2 && space_of((global int *)a) == 4);
    CHECK(get_fence((int *)&shared) == CLK_LOCAL_MEM_FENCE);
}
#endif
