// A pointer belongs to the object that it came from, wherever it has been since.
// RUN(swap): gridsan launch %s --kernel swap --threads 4 --group-size 4 --arg out=4 --arg reach=0 --print out
// RUN(swap-over): gridsan launch %s --kernel swap --threads 4 --group-size 4 --arg out=4 --arg reach=1
// RUN(table): gridsan launch %s --kernel table --threads 2 --group-size 2 --arg a=2:1 --arg b=4:2 --arg at=1 --print a --print b
// RUN(table-over): gridsan launch %s --kernel table --threads 2 --group-size 2 --arg a=2:1 --arg b=4:2 --arg at=2
// RUN(integer): gridsan launch %s --kernel integer --threads 1 --group-size 1 --arg a=2:1 --arg bytes=4 --print a
// RUN(integer-over): gridsan launch %s --kernel integer --threads 1 --group-size 1 --arg a=2:1 --arg bytes=8
// RUN(generic): gridsan launch %s --kernel either --threads 3 --group-size 3 --arg out=3:zeros --arg at=0 --print out --build-options -cl-std=CL2.0
// RUN(generic-over): gridsan launch %s --kernel either --threads 3 --group-size 3 --arg out=3:zeros --arg at=3 --build-options -cl-std=CL2.0
// RUN(private): gridsan launch %s --kernel neighbours --threads 1 --group-size 1 --arg out=1
// RUN(struct): gridsan launch %s --kernel by_value --threads 3 --group-size 3 --arg out=3 --arg row=5,6,7 --print out
// RUN(struct-over): gridsan launch %s --kernel by_value --threads 4 --group-size 4 --arg out=4 --arg row=5,6,7
// RUN(lanes): gridsan launch %s --kernel lanes --threads 4 --group-size 4 --arg v=1 --print v
// RUN(records): gridsan launch %s --kernel records --threads 2 --group-size 2 --arg in=2:iota --arg out=2 --arg last=2 --print last
// OUTPUT(swap): out = [3, 0, 1, 2]
// OUTPUT(table): a = [1, 9]
// OUTPUT(table): b = [2, 9, 2, 2]
// OUTPUT(integer): a = [1, 3]
// OUTPUT(generic): out = [5, 5, 5]
// OUTPUT(struct): out = [5, 6, 7]
// OUTPUT(lanes): v = [1, 2, 3, 4]
// OUTPUT(records): last = [99, 49]
// ALLOW(generic-over): uninitialized
kernel void swap(global int *out, int reach) {
    local int one[4], other[4];
    local int *from = one, *to = other;
    const int me = get_local_id(0);
    from[me] = me;
    for (int round = 0; round < 3; round++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        to[me] = from[(me + 1) % 4 + reach]; // EXPECT(swap-over): out-of-bounds
        local int *was = from;
        from = to;
        to = was;
    }
    out[me] = from[me];
}

kernel void table(global int *a, global int *b, int at) {
    global int *rows[2] = {a, b};
    rows[get_global_id(0)][at] = 9; // EXPECT(table-over): out-of-bounds
}

kernel void integer(global int *a, int bytes) {
    *(global int *)((ulong)a + bytes) = 3; // EXPECT(integer-over): out-of-bounds
}

#if __OPENCL_C_VERSION__ >= 200
kernel void either(global int *out, int at) {
    local int shared[1];
    int own[1];
    const int me = get_local_id(0);
    int *p = me == 0 ? (int *)own : me == 1 ? (int *)shared : (int *)(out + 2);
    p[at] = 5; // EXPECT(generic-over): out-of-bounds
    out[me] = p[0];
}
#endif

kernel void neighbours(global int *out) {
    int first[2] = {1, 2}, second[2] = {3, 4};
    out[0] = first[2] + second[0]; // EXPECT(private): out-of-bounds
}

typedef struct { int cells[3]; } Row;
kernel void by_value(global int *out, Row row) {
    out[get_global_id(0)] = row.cells[get_global_id(0)]; // EXPECT(struct-over): out-of-bounds
}

// Each thread has a lane to itself, so there is no race.
kernel void lanes(global int4 *v) {
    switch (get_global_id(0)) {
        case 0: v->x = 1; break;
        case 1: v->y = 2; break;
        case 2: v->z = 3; break;
        default: v->w = 4;
    }
}

typedef struct { int cells[50]; } Record;
kernel void records(global const Record *in, global Record *out, global int *last) {
    const size_t me = get_global_id(0);
    const Record record = in[1 - me];
    out[me] = record;
    last[me] = out[me].cells[49];
}
