// SIMD-group and quad functions, with all lanes and under divergence, and atomics.
// RUN(simd): gridsan launch %s --kernel simd --threads 64 --group-size 64
// RUN(divergent): gridsan launch %s --kernel divergent --threads 40 --group-size 40
// RUN(uneven): gridsan launch %s --kernel uneven --threads 32 --group-size 32 --arg out=32
// RUN(atomics): gridsan launch %s --kernel atomics --groups 2 --group-size 32 --arg ints=7:0,0,100,0,-1,0,0 --arg sum=1:0 --arg top=1:0 --print ints --print sum --print top
// OUTPUT(atomics): ints = [2016, -64, -3, 60, -8, 63, 128]
// OUTPUT(atomics): sum = [32]
// OUTPUT(atomics): top = [270582939648]
#include "expect.h"

kernel void simd(uint index [[thread_index_in_simdgroup]]) {
    const int lane = index;
    SAME(simd_sum(float2(lane, 1)), float2(496, 32));
    SAME(int2(simd_min(char(lane - 5)), simd_max(bfloat(lane))), int2(-5, 31));
    SAME(simd_product(lane % 8 == 0 ? 2.0h : 1.0h), 16);
    SAME(int3(simd_and(lane | 64), simd_or(lane), simd_xor(lane + 1)), int3(64, 31, 32));
    SAME(simd_prefix_exclusive_sum(lane), lane * (lane - 1) / 2);
    SAME(simd_prefix_inclusive_product(2u), uint(2UL << lane));

    SAME(simd_shuffle(float3(lane, 1, -lane), 31 - lane), float3(31 - lane, 1, lane - 31));
    SAME(simd_broadcast(long(lane) << 40, 3), 3L << 40);
    SAME(simd_shuffle_xor(half(lane), 5), lane ^ 5);
    SAME(simd_shuffle_down(lane, 3), lane < 29 ? lane + 3 : lane);
    SAME(simd_shuffle_up(lane, 3), lane >= 3 ? lane - 3 : lane);
    SAME(simd_shuffle_rotate_up(lane, 35), (lane + 29) % 32);
    SAME(simd_shuffle_and_fill_down(lane, lane + 32, 3), lane + 3);
    SAME(simd_shuffle_and_fill_up(lane, lane + 100, 2, 8), lane % 8 >= 2 ? lane - 2 : lane + 106);

    SAME(quad_sum(lane), lane / 4 * 16 + 6);
    SAME(quad_shuffle_down(lane, 1), lane % 4 == 3 ? lane : lane + 1);
    SAME(quad_broadcast(lane, lane / 4 % 4), lane / 4 * 4 + lane / 4 % 4);
    SAME(quad_vote::vote_t(quad_ballot(lane % 2)), 10);
    assert(simd_ballot(true).all() && !simd_ballot(lane > 0).all() && quad_any(lane % 4 == 2));
}

kernel void divergent(uint id [[thread_index_in_threadgroup]], uint lane [[thread_index_in_simdgroup]]) {
    if (lane % 2 == 0) return;
    const bool is_short = id >= 32;
    SAME(simd_vote::vote_t(simd_active_threads_mask()), is_short ? 0xaa : 0xaaaaaaaa);
    SAME(simd_sum(1), is_short ? 4 : 16);
    SAME(simd_prefix_exclusive_sum(1), lane / 2);
    SAME(quad_prefix_inclusive_sum(1), lane % 4 / 2 + 1);
    SAME(simd_broadcast_first(lane), 1);
    SAME(simd_is_first(), lane == 1);
    SAME(quad_is_first(), lane % 4 == 1);
    assert(simd_all(lane % 2 == 1) && simd_any(lane == 3) && !simd_any(lane == 2));
}

kernel void uneven(device uint *out, uint lane [[thread_index_in_simdgroup]]) {
    out[lane] = simd_shuffle_down(lane, lane % 2);  // EXPECT(uneven): subgroup-misuse
    out[lane] += simd_broadcast(lane, lane / 16);   // EXPECT(uneven): subgroup-misuse
    out[lane] += quad_shuffle_xor(lane, lane % 2);  // EXPECT(uneven): subgroup-misuse
    out[lane] += quad_shuffle(lane, 4);             // EXPECT(uneven): subgroup-misuse
}

kernel void atomics(device atomic_int *ints, device atomic_float *sum, device atomic_ulong *top,
                    uint id [[thread_position_in_grid]], uint local [[thread_index_in_threadgroup]]) {
    atomic_fetch_add_explicit(&ints[0], id, memory_order_relaxed);
    atomic_fetch_sub_explicit(&ints[1], 1, memory_order_relaxed);
    atomic_fetch_min_explicit(&ints[2], int(id) - 3, memory_order_relaxed);
    atomic_fetch_max_explicit(&ints[3], int(id) - 3, memory_order_relaxed);
    atomic_fetch_and_explicit(&ints[4], ~(id % 8), memory_order_relaxed);
    atomic_fetch_or_explicit(&ints[5], id, memory_order_relaxed);
    int seen = atomic_load_explicit(&ints[6], memory_order_relaxed);
    while (!atomic_compare_exchange_weak_explicit(&ints[6], &seen, seen + 2, memory_order_relaxed,
                                                  memory_order_relaxed)) {}
    atomic_fetch_add_explicit(sum, 0.5f, memory_order_relaxed);
    atomic_max_explicit(top, ulong(id) << 32, memory_order_relaxed);

    threadgroup atomic_uint flag;
    if (local != 0) return;
    atomic_store_explicit(&flag, 5, memory_order_relaxed);
    SAME(atomic_fetch_xor_explicit(&flag, 1, memory_order_relaxed), 5);
    SAME(atomic_exchange_explicit(&flag, 0, memory_order_relaxed), 4);
}
