// A barrier orders only the memory that its flags name, and a threadgroup variable's initialiser is a store by
// every thread.
// RUN(none): gridsan launch %s --kernel exchange -DFLAGS=mem_none --groups 1 --group-size 64 --arg out=64
// RUN(other): gridsan launch %s --kernel exchange -DFLAGS=mem_device --groups 1 --group-size 64 --arg out=64
// RUN(right): gridsan launch %s --kernel exchange --groups 1 --group-size 64 --arg out=64 --werror
// RUN(counter): gridsan launch %s --kernel counter --groups 1 --group-size 64 --arg out=64
// RUN(apart): gridsan launch %s --kernel apart --groups 1 --group-size 64
#include <metal_stdlib>
using namespace metal;

#ifndef FLAGS
#define FLAGS mem_threadgroup
#endif

kernel void exchange(device uint *out, uint id [[thread_index_in_threadgroup]]) {
    threadgroup uint slots[64];
    slots[id] = id; // EXPECT(none,other): data-race
    threadgroup_barrier(mem_flags::FLAGS);
    out[id] = slots[63 - id]; // ALLOW(none,other): uninitialized
}

kernel void counter(device uint *out, uint id [[thread_index_in_threadgroup]]) {
    threadgroup uint slots[64] = {0}; // EXPECT(counter): data-race
    slots[id] = id + 1;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    out[id] = slots[63 - id];
}

kernel void apart(uint id [[thread_index_in_threadgroup]]) {
    if (id < 32)
        threadgroup_barrier(mem_flags::mem_none); // EXPECT(apart): barrier-divergence
    else
        threadgroup_barrier(mem_flags::mem_none);
}
