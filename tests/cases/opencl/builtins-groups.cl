// Work-item functions, async copies and work-group collectives, with a short last group.
// RUN: gridsan launch %s --build-options -cl-std=CL2.0 --threads 6,2 --group-size 4,2 --arg in=24:iota --arg out=12 --print out
// OUTPUT: out = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22]
#include "check.h"

kernel void groups(global const int *in, global int *out) {
    const int group = get_group_id(0), me = get_local_linear_id(), count = group == 0 ? 8 : 4;
    CHECK(get_work_dim() == 2 && get_num_groups(0) == 2 && get_enqueued_local_size(0) == 4);
    CHECK(get_local_size(0) * get_local_size(1) == count && get_global_size(2) == 1);
    CHECK(get_global_linear_id() == get_global_id(1) * 6 + get_global_id(0));

    CHECK(work_group_reduce_add(1) == count && work_group_reduce_min(-0.5f * me) == -0.5f * (count - 1));
    CHECK(work_group_scan_inclusive_add(2L) == 2 * me + 2);
    CHECK(work_group_scan_exclusive_max(me) == (me == 0 ? INT_MIN : me - 1));
    CHECK(work_group_broadcast(me, 1, 1) == count / 2 + 1);
    CHECK(work_group_all(me + 1) && work_group_any(me == 3) && !work_group_all(me));

    local int tile[8];
    prefetch(in, 1000);
    event_t copied = async_work_group_strided_copy(tile, in + 16 * group, count, 2, 0);
    wait_group_events(1, &copied);
    CHECK(tile[me] == 16 * group + 2 * me);
    copied = async_work_group_copy(out + 8 * group, tile, count, 0);
    wait_group_events(1, &copied);
}
