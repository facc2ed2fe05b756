// The compiler's own builtins, which a toolkit's headers are made of.
// RUN(warp): gridsan launch %s --kernel warp --groups 1 --group-size 32 --arg out=8 --print out
// RUN(count): gridsan launch %s --kernel count --groups 1 --group-size 64 --arg out=4:zeros --print out
// RUN(scope): gridsan launch %s --kernel count --groups 2 --group-size 64 --arg out=4:zeros
// RUN(relaxed): gridsan launch %s --kernel publish --groups 2 --group-size 1 --arg data=1 --arg flag=1:zeros --arg fenced=0
// RUN(fenced): gridsan launch %s --kernel publish --groups 2 --group-size 1 --arg data=1 --arg flag=1:zeros --arg fenced=1 --print data
// OUTPUT(warp): out = [7, 7, 6, 2, 15, 0, 1, 496]
// OUTPUT(count): out = [4, 64, 4294967295, 22]
// OUTPUT(fenced): data = [2]
// ALLOW(relaxed): uninitialized
__global__ void warp(int *out) {
    const int lane = __nvvm_read_ptx_sreg_laneid();
    const int in_eights = 24 << 8;
    int alike;
    __nvvm_match_all_sync_i32p(~0u, 5, &alike);
    const int results[] = {__nvvm_shfl_sync_down_i32(~0u, lane, 1, in_eights | 31),
                           __nvvm_shfl_sync_up_i32(~0u, lane, 8, in_eights),
                           (int)__nvvm_shfl_sync_bfly_f32(~0u, lane, 1, 31),
                           __nvvm_shfl_sync_idx_i32(~0u, lane, 10, in_eights | 31),
                           (int)__nvvm_vote_ballot_sync(~0u, lane < 4),
                           __nvvm_vote_uni_sync(~0u, lane < 4),
                           alike,
                           __nvvm_redux_sync_add(lane, ~0u)};
    if (lane == 7) memcpy(out, results, sizeof results);
}

__global__ void count(unsigned *out) {
    __nvvm_atom_inc_gen_ui(&out[0], 9);
    __nvvm_atom_cta_add_gen_i((int *)&out[1], 1); // EXPECT(scope): data-race
    __uAtomicMax_system(&out[2], -threadIdx.x);
    const int thirds = __syncthreads_count(threadIdx.x % 3 == 0);
    if (threadIdx.x + blockIdx.x == 0) out[3] = thirds;
}

__global__ void publish(int *data, int *flag, bool fenced) {
    if (blockIdx.x == 0) {
        *data = 1;
        if (fenced) __nvvm_membar_gl();
        __nvvm_atom_xchg_gen_i(flag, 1);
    } else {
        while (__nvvm_atom_cas_gen_i(flag, 1, 1) == 0) continue;
        if (fenced) __nvvm_membar_gl();
        *data = 2; // EXPECT(relaxed): data-race
    }
}
