// SIMD-group matrices have Apple's layout, mix types, and need every lane.
// RUN(values): gridsan launch %s --kernel values --threads 32 --group-size 32 --arg a=128:iota --arg b=64:iota --arg out=64
// RUN(spare): gridsan launch %s --kernel spare_rows --threads 32 --group-size 32 --arg out=8 --print out
// RUN(partial): gridsan launch %s --kernel some_lanes --threads 32 --group-size 32 --arg out=64:zeros
// OUTPUT(spare): out = [0, 2, 4, 6, 8, 10, 12, 14]
#include "expect.h"

kernel void values(device const half *a, constant bfloat *b, device float *out,
                   ushort lane [[thread_index_in_simdgroup]]) {
    const int row = (lane / 4 & 4) + lane / 2 % 4;
    const int2 columns = (lane / 4 & 2) * 2 + lane % 2 * 2 + int2(0, 1);

    simdgroup_half8x8 left;
    simdgroup_bfloat8x8 right;
    simdgroup_load(left, a, 12, ulong2(2, 1));
    simdgroup_load(right, b, 8, 0, true);
    SAME(int2(left.thread_elements()), (row + 1) * 12 + columns + 2);
    SAME(int2(right.thread_elements()), columns * 8 + row);

    simdgroup_float8x8 sum = make_filled_simdgroup_matrix<float, 8>(1.0f);
    simdgroup_multiply_accumulate(sum, left, right, sum);
    int2 expected = 1;
    for (int k = 0; k < 8; ++k) expected += ((row + 1) * 12 + k + 2) * (columns * 8 + k);
    SAME(int2(sum.thread_elements()), expected);

    simdgroup_store(sum * simdgroup_float8x8(2), out, 8, 0, true);
    simdgroup_barrier(mem_flags::mem_device);
    SAME(out[columns.y * 8 + row], 2 * expected.y);
}

// The rows that were never written spoil only their own rows of the product.
kernel void spare_rows(device float *out, uint lane [[thread_index_in_simdgroup]]) {
    threadgroup float tile[64];
    if (lane < 8) tile[lane] = lane;
    simdgroup_barrier(mem_flags::mem_threadgroup);
    simdgroup_float8x8 m;
    simdgroup_load(m, tile);
    simdgroup_multiply(m, m, simdgroup_float8x8(2));
    simdgroup_store(m, tile);
    simdgroup_barrier(mem_flags::mem_threadgroup);
    if (lane < 8) out[lane] = tile[lane];
}

kernel void some_lanes(device float *out, uint lane [[thread_index_in_simdgroup]]) {
    if (lane == 0) simdgroup_store(simdgroup_float8x8(1), out);  // EXPECT(partial): subgroup-misuse
}
