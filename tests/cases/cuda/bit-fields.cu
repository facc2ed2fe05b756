// A bit-field is defined although its neighbours in the same byte are not, wherever its struct goes.
// RUN(set): gridsan launch %s --kernel set --threads 2 --group-size 2 --arg cells=2 --arg out=2 --print out --werror
// RUN(unset): gridsan launch %s --kernel unset --threads 2 --group-size 2 --arg out=2
// RUN(shuffled): gridsan launch %s --kernel shuffled --threads 2 --group-size 2 --arg out=2 --print out --werror
// OUTPUT(set): out = [5, 7]
// OUTPUT(shuffled): out = [9, 8]
struct Tag {
    unsigned char spare : 1, kind : 7;
    int weight;
};

__device__ Tag tagged(int kind) {
    Tag tag;
    tag.kind = kind;
    return tag;
}

__global__ void set(Tag *cells, int *out) {
    Tag tags[2] = {tagged(4), tagged(5)};
    cells[threadIdx.x].kind = threadIdx.x + 1;
    out[threadIdx.x] = tags[threadIdx.x].kind + cells[threadIdx.x].kind;
}

__global__ void unset(int *out) {
    out[threadIdx.x] = tagged(4).spare + 1; // EXPECT(unset): uninitialized
}

__global__ void shuffled(int *out) {
    Tag tag = tagged(8 + threadIdx.x);
    int word;
    memcpy(&word, &tag, sizeof word);
    word = __shfl_xor_sync(3, word, 1);
    memcpy(&tag, &word, sizeof word);
    out[threadIdx.x] = tag.kind;
}
