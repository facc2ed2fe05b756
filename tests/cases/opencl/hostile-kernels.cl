// Nothing that a kernel does may hang or crash the checker.
// RUN(wild): gridsan launch %s --kernel wild --threads 64 --group-size 32 --arg out=4:zeros --arg address=81985529216486880
// RUN(host): gridsan launch %s --kernel wild --threads 64 --group-size 32 --arg out=4:zeros --arg address=140737488289792
// RUN(null): gridsan launch %s --kernel wild --threads 64 --group-size 32 --arg out=4:zeros --arg address=0
// RUN(far): gridsan launch %s --kernel far --threads 1 --group-size 1 --arg a=4:zeros --arg b=4:zeros
// RUN(zero): gridsan launch %s --kernel divide --threads 1 --group-size 1 --arg out=2 --arg a=7 --arg b=0
// RUN(lowest): gridsan launch %s --kernel divide --threads 1 --group-size 1 --arg out=2 --arg a=-2147483648 --arg b=-1 --print out
// RUN(dropped): gridsan launch %s --kernel divide_unused --threads 2 --group-size 2 --arg out=2 --print out
// RUN(literal): gridsan launch %s --kernel divide_by_literal --threads 1 --group-size 1 --arg out=1:5
// RUN(huge): gridsan launch %s --kernel huge --threads 64 --group-size 64 --arg out=64
// RUN(forever): gridsan launch %s --kernel forever --threads 64 --group-size 64 --arg n=5
// RUN(tangle): gridsan launch %s --kernel tangle --threads 4 --group-size 2 --arg out=4:iota --timeout 0.2
// RUN(barriers): gridsan launch %s --kernel endless_barriers --threads 8 --group-size 4 --arg out=8:zeros --timeout 0.2
// RUN(lane): gridsan launch %s --kernel lanes --threads 1 --group-size 1 --arg v=1:zeros --arg i=4000
// RUN(table): gridsan launch %s --kernel table --threads 1 --group-size 1 --arg out=1
// RUN(trap): gridsan launch %s --kernel trap --threads 64 --group-size 8
// RUN(saturate): gridsan launch %s --kernel saturate --threads 1 --group-size 1 --arg in=2:1e30,-1e30 --arg out=2 --print out
// OUTPUT(lowest): out = [-2147483648, 0]
// OUTPUT(dropped): out = [-1, 12]
// OUTPUT(saturate): out = [2147483647, -2147483648]
// EXPECT-ANYWHERE(huge): invalid-launch
// EXPECT-ANYWHERE(tangle): hang
kernel void wild(global int *out, ulong address) {
    *(global int *)address = out[0]; // EXPECT(wild,host,null): invalid-access
}

kernel void far(global int *a, global int *b) {
    a[b - a] = 1; // EXPECT(far): out-of-bounds
}

kernel void divide(global int *out, int a, int b) {
    out[0] = a / b; // EXPECT(zero): division-by-zero
    out[1] = a % b; // EXPECT(zero): division-by-zero
}

kernel void divide_unused(global int *out) {
    const int i = get_global_id(0), quotient = 12 / i;
    out[i] = i != 0 ? quotient : -1;
}

int by_zero(int x) { return x / 0; } // EXPECT(literal): division-by-zero
kernel void divide_by_literal(global int *out) { out[0] = by_zero(out[0]); }

kernel void huge(global int *out) {
    int big[1 << 28];
    big[get_global_id(0)] = 1;
    out[get_global_id(0)] = big[get_global_id(0)];
}

kernel void forever(int n) {
    int i = 0;
    while (i < n) {} // EXPECT(forever): hang
}

kernel void tangle(global uint *out) {
    uint x = out[get_global_id(0)];
    if (x & 1) goto odd;
even:
    x = x * 6 + 2;
odd:
    x += 2;
    if (x != 77777 || (x & 1)) goto even;
    out[get_global_id(0)] = x;
}

kernel void endless_barriers(global uint *out) {
    for (uint i = 0; i != 1; i += 2) { // EXPECT(barriers): hang
        out[get_global_id(0)] = i;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}

kernel void lanes(global float4 *v, int i) {
    float4 copy = v[0];
    v[0].x = copy[i]; // EXPECT(lane): out-of-bounds
}

constant int primes[3] = {2, 3, 5};
int prime(void) { return primes[3]; } // EXPECT(table): out-of-bounds
kernel void table(global int *out) { out[0] = prime(); }

kernel void trap(void) {
    if (get_global_id(0) == 13) __builtin_trap(); // EXPECT(trap): assertion
}

kernel void saturate(global const float *in, global int *out) {
    out[0] = in[0];
    out[1] = in[1];
}
