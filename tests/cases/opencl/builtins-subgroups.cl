// A group of 40 is a subgroup of 32 and one of 8. The extensions work among the lanes that take a branch.
// RUN: gridsan launch %s --build-options -cl-std=CL3.0 --threads 40 --group-size 40 --arg sums=2 --print sums
// OUTPUT: sums = [256, 16]
#include "check.h"

void whole_subgroup(uint lane, uint size) {
    CHECK(sub_group_reduce_add(1u) == size && sub_group_reduce_max((char)-lane) == 0);
    CHECK(sub_group_scan_exclusive_add(0.5f) == 0.5f * lane);
    CHECK_LANES(sub_group_broadcast((short3)(lane, 1, -lane), 5) == (short3)(5, 1, -5));
    CHECK(sub_group_any(lane == 7) && !sub_group_all(lane));
    CHECK(sub_group_shuffle((double)lane, size - 1 - lane) == size - 1 - lane);
    CHECK(sub_group_shuffle_xor(lane, 3) == (lane ^ 3));
    const uint below = sub_group_shuffle_up(lane, 1), above = sub_group_shuffle_down(lane, 2);
    CHECK((lane == 0 || below == lane - 1) && (lane + 2 >= size || above == lane + 2));
    CHECK(sub_group_clustered_reduce_add(lane, 4) == (lane & ~3) * 4 + 6);
    CHECK(sub_group_ballot_bit_count(get_sub_group_gt_mask()) == size - 1 - lane);
}

void odd_lanes(uint lane, uint size) {
    const uint4 active = sub_group_ballot(1);
    CHECK_LANES(active == (uint4)(0xaaaaaaaa >> (32 - size), 0, 0, 0));
    CHECK(sub_group_inverse_ballot(active) && !sub_group_ballot_bit_extract(active, 2));
    CHECK(sub_group_ballot_exclusive_scan(active) == lane / 2);
    CHECK(sub_group_ballot_find_lsb(active) == 1 && sub_group_ballot_find_msb(active) == size - 1);
    CHECK(sub_group_elect() == (lane == 1));
    CHECK(sub_group_broadcast_first(lane) == 1 && sub_group_non_uniform_broadcast(lane, 3) == 3);
    CHECK(sub_group_non_uniform_all_equal(lane % 2) && !sub_group_non_uniform_all_equal(lane));
    CHECK(sub_group_non_uniform_scan_inclusive_mul(2) == 2 << lane / 2);
    CHECK(sub_group_non_uniform_scan_exclusive_logical_and(lane != 3) == (lane <= 3));
}

kernel void subgroups(global uint *sums) {
    const uint lane = get_sub_group_local_id(), size = get_sub_group_size();
    CHECK(get_num_sub_groups() == 2 && get_max_sub_group_size() == 32);
    CHECK(size == (get_sub_group_id() == 0 ? 32 : 8) && lane == get_local_id(0) % 32);
    whole_subgroup(lane, size);
    if (lane % 2 == 0) return;
    odd_lanes(lane, size);
    const uint sum = sub_group_non_uniform_reduce_add(lane);
    if (lane == 1) sums[get_sub_group_id()] = sum;
}
