// An access to a vector touches the lanes that it names and no others, and each lane is defined on its own.
// RUN(lanes): gridsan launch %s --kernel own_lanes --threads 4 --group-size 4 --arg v=3:zeros --arg p=1:zeros --print v --print p
// RUN(overlap): gridsan launch %s --kernel shared_lane --threads 2 --group-size 2 --arg v=1:zeros
// RUN(padding): gridsan launch %s --kernel padding --threads 2 --group-size 2 --arg floats=7:iota --print floats
// RUN(partly): gridsan launch %s --kernel partly_set --threads 2 --group-size 2 --arg out=2 --arg lane=0 --print out
// RUN(unset): gridsan launch %s --kernel partly_set --threads 2 --group-size 2 --arg out=2 --arg lane=1
// RUN(index): gridsan launch %s --kernel partly_set --threads 2 --group-size 2 --arg out=2 --arg lane=3
// RUN(templates): gridsan launch %s --kernel in_templates --threads 1 --group-size 1 --arg v=1:1,2,3,4 --print v
// RUN(copy): gridsan launch %s --kernel copy_out --threads 1 --group-size 1 --arg out=2
// RUN(local): gridsan launch %s --kernel local_lanes --threads 1 --group-size 1 --arg out=1 --arg at=2,2 --print out
// RUN(other): gridsan launch %s --kernel local_lanes --threads 1 --group-size 1 --arg out=1 --arg at=2,1
// RUN(beyond): gridsan launch %s --kernel local_lanes --threads 1 --group-size 1 --arg out=1 --arg at=3,0
// OUTPUT(local): out = [19]
// OUTPUT(lanes): v = [1, 2, 3, 4, 4, 3, 2, 1, 8, 5, 6, 7]
// OUTPUT(lanes): p = [0, 1, 2]
// OUTPUT(padding): floats = [0, 1, 2, 9, 0, 1, 2]
// OUTPUT(partly): out = [5, 3]
// OUTPUT(templates): v = [4, 10, -3, 5]
#include <metal_stdlib>
using namespace metal;

kernel void own_lanes(device int4 *v, device packed_int3 *p, uint id [[thread_position_in_grid]]) {
    v[0][id] += id + 1;
    v[1].wzyx[id] = id + 1;
    if (id == 0) v[2].yz = v[2].zy + int2(5, 6);
    if (id == 1) v[2].zw.y = 7;
    if (id == 2) v[2].x += 8;
    if (id < 3) p[0][id] = id;
}

kernel void shared_lane(device int4 *v, uint id [[thread_position_in_grid]]) {
    if (id == 0) v->xy = 1;  // EXPECT(overlap): data-race
    if (id == 1) v->yz = 2;  // EXPECT(overlap): data-race
}

kernel void padding(device float *floats, uint id [[thread_position_in_grid]]) {
    device float3 *points = (device float3 *)floats;
    if (id == 0) points[1] = points[0];
    if (id == 1) floats[3] = 9;
}

kernel void partly_set(device float *out, constant int &lane, uint id [[thread_position_in_grid]]) {
    float3 v;
    v.x = id;
    const float3 result = simd_shuffle_xor(max(exp2(v) * 2, 1), 1) + float3(half3(v) < 5);
    out[id] = result[lane % 3];  // EXPECT(unset): uninitialized
    out[id] += 0 * float3(1)[lane];  // EXPECT(index): out-of-bounds
}

kernel void local_lanes(device float *out, constant int2 &at) {
    struct {
        packed_half3 some;
        float next;
    } local;
    local.next = 10;
    local.some.x = 1;
    local.some[at.x] = 4;                      // EXPECT(beyond): out-of-bounds
    local.some[at.y] *= 2;
    *out = local.some[at.y] + local.next + 1;  // EXPECT(other): uninitialized
}

kernel void copy_out(device float3 *out) {
    threadgroup float3 tile[2];
    tile[0] = 1;
    out[0] = tile[0];
    out[1] = tile[1];  // EXPECT-WARNING(copy): uninitialized
}

// With operators in sight, Clang takes another way through a template's expressions.
struct Other {};
Other operator*(Other, Other);
Other operator-(Other);
thread Other &operator+=(thread Other &, Other);
thread Other &operator++(thread Other &);

template <typename V> V changed(V v) {
    v.xy += v.zw * v.xy;
    v.z = -v.zw[0];
    ++v.w;
    return v;
}

kernel void in_templates(device float4 *v) { *v = changed(*v); }
