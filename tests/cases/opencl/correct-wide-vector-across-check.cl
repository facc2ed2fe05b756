// The first store's check leaves the fast path while the vector is in a register. All its lanes must
// still be there for the second.
// RUN: gridsan launch %s --threads 1 --arg in=1:iota --arg out=17:zeros --print out
// OUTPUT: out = [0, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]
kernel void twice(global const int8 *in, global int *out) {
    const int8 lanes = in[0];
    vstore8(lanes, 0, out + 1);
    vstore8(lanes, 1, out + 1);
}
