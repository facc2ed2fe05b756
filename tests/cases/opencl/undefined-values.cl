// What counts as using a value that was never written, and what does not.
// RUN(maybe): gridsan launch %s --kernel maybe --threads 4 --group-size 4 --arg out=4
// RUN(copied): gridsan launch %s --kernel copied --threads 4 --group-size 4 --arg out=4 --print out
// RUN(carried): gridsan launch %s --kernel carried --threads 2 --group-size 2 --arg in=2 --arg out=2 --print out --werror
// RUN(branch): gridsan launch %s --kernel branch --threads 2 --group-size 2 --arg in=2 --arg out=2:zeros
// RUN(address): gridsan launch %s --kernel address --threads 2 --group-size 2 --arg in=2 --arg out=2:zeros
// RUN(masked): gridsan launch %s --kernel masked --threads 1 --group-size 1 --arg out=4 --print out --werror
// RUN(lap): gridsan launch %s --kernel each_lap --threads 1 --group-size 1 --arg out=2
// RUN(array): gridsan launch %s --kernel array --threads 4 --group-size 4 --arg out=4
// RUN(field): gridsan launch %s --kernel field --threads 1 --group-size 1 --arg out=1
// RUN(three): gridsan launch %s --kernel three --threads 2 --group-size 2 --arg out=2 --print out --werror
// RUN(counter): gridsan launch %s --kernel counter --threads 4 --group-size 4 --arg total=1
// RUN(local): gridsan launch %s --kernel local_counter --threads 4 --group-size 4 --arg total=1
// RUN(math): gridsan launch %s --kernel math --threads 1 --group-size 1 --arg out=2
// RUN(across): gridsan launch %s --kernel across --threads 4 --group-size 4 --arg out=4
// RUN(pointer): gridsan launch %s --kernel pointer --threads 1 --group-size 1 --arg out=1 --arg n=0
// RUN(off): gridsan launch %s --kernel maybe --threads 4 --group-size 4 --arg out=4 --checks=-uninitialized
// OUTPUT(copied): out = [?, 7, ?, 7]
// OUTPUT(carried): out = [?, ?]
// OUTPUT(masked): out = [5, 255, 3, 9]
// OUTPUT(three): out = [2, 4, 6, 2, 4, 6]
// ALLOW(pointer): invalid-access
kernel void maybe(global int *out) {
    int u;
    if (get_global_id(0) & 1) u = 7;
    const int more = u + 1; // EXPECT(maybe): uninitialized
    out[get_global_id(0)] = more; // EXPECT(maybe): uninitialized
}

kernel void copied(global int *out) {
    int u;
    if (get_global_id(0) & 1) u = 7;
    out[get_global_id(0)] = u; // EXPECT-WARNING(copied): uninitialized
}

kernel void carried(global const int *in, global int *out) {
    local int staging[2];
    staging[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = staging[1 - get_local_id(0)];
}

kernel void branch(global const int *in, global int *out) {
    const int value = in[get_global_id(0)]; // EXPECT(branch): uninitialized
    if (value > 0) out[get_global_id(0)] = 1; // EXPECT(branch): uninitialized
}

kernel void address(global const int *in, global int *out) {
    atomic_inc(&out[in[get_global_id(0)]]); // EXPECT(address): uninitialized
}

kernel void masked(global uint *out) {
    uint u;
    out[0] = (u & 0) | 5;
    out[1] = (u | 0xff) & 0xff;
    out[2] = ((u << 8) | 3) & 0xff;
    out[3] = select(u, 9u, 1u);
}

kernel void each_lap(global int *out) {
    for (int i = 0; i < 2; i++) {
        int fresh;
        if (i == 0) fresh = 1;
        out[i] = fresh * 2; // EXPECT(lap): uninitialized
    }
}

kernel void array(global int *out) {
    int slots[4];
    for (int i = 0; i < 3; i++) slots[i] = i;
    out[get_global_id(0)] = slots[get_global_id(0)] + 1; // EXPECT(array): uninitialized
}

typedef struct { char tag; int weight; } Item;
Item tagged(char tag) {
    Item item;
    item.tag = tag;
    return item;
}
kernel void field(global int *out) {
    const Item item = tagged('a');
    const int weight = item.weight; // EXPECT(field): uninitialized
    out[0] = item.tag + weight;
}

kernel void three(global float3 *out) {
    float3 v;
    v.x = 1;
    v.yz = (float2)(2, 3);
    out[get_global_id(0)] = v * 2;
}

kernel void counter(global int *total) {
    atomic_inc(total); // EXPECT(counter): uninitialized
}

kernel void local_counter(global int *total) {
    local int count;
    atomic_inc(&count); // EXPECT(local): uninitialized
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) *total = count; // EXPECT(local): uninitialized
}

kernel void math(global float *out) {
    float2 v;
    v.x = 4;
    const float2 roots = sqrt(v);
    out[0] = roots.x;
    out[1] = roots.y; // EXPECT(math): uninitialized
}

kernel void across(global int *out) {
    int u;
    if (get_local_id(0) != 2) u = 1;
    const int twice = 2 * u; // EXPECT(across): uninitialized
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = twice; // EXPECT(across): uninitialized
}

kernel void pointer(global int *out, int n) {
    global int *p;
    if (n) p = out;
    *p = 1; // EXPECT(pointer): uninitialized
}
