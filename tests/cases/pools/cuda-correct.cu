// What correct programs do with pools.
// RUN(device): gridsan run --werror %s
// RUN(managed): gridsan run --werror -DMANAGED %s
// OUTPUT: all right
#include <atomic>

#include "pool.cuh"

__global__ void fill(int *data, int value) { data[threadIdx.x] = value; }

__global__ void sum_backwards(const int *end, int count, int *out) {
    *out = 0;
    while (count-- > 0) *out += *--end;
}

struct Span {
    const int *begin, *end;
};

__global__ void ends_of_spans(const Span *spans, int *out) { out[threadIdx.x] = spans[threadIdx.x].end[-1] + *spans[threadIdx.x].begin; }

void ends_are_starts_too() {
    Pool pool;
    int *out = pool.take(4), *first = pool.take(8), *second = pool.take(8);
    fill<<<1, 8>>>(first, 1);
    fill<<<1, 8>>>(second, 2);
    sum_backwards<<<1, 1>>>(first + 8, 8, out);
    REQUIRE(fetch(out) == 8);
    sum_backwards<<<1, 1>>>(second + 8, 8, out); // Nothing is handed out there.
    REQUIRE(fetch(out) == 16);

    const Span spans[] = {{first, first + 8}, {second, second + 8}};
    Span *table = pool.take<Span>(2);
    cudaMemcpy(table, spans, sizeof spans, cudaMemcpyDefault);
    ends_of_spans<<<1, 2>>>(table, out);
    REQUIRE(fetch(out) == 2 && fetch(out + 1) == 4);

    pool.give(second);
    sum_backwards<<<1, 1>>>(first + 8, 8, out);
    REQUIRE(fetch(out) == 8);
}

__global__ void store_aligned(char *bytes) { reinterpret_cast<int4 *>(bytes + 13)[threadIdx.x] = make_int4(1, 2, 3, 4); }

void aligns_inside_a_block() {
    Pool pool;
    pool.take<char>(3);
    char *bytes = pool.take<char>(13 + 4 * sizeof(int4));
    store_aligned<<<1, 4>>>(bytes);
    REQUIRE(fetch(reinterpret_cast<int *>(bytes + 13) + 15) == 4);
}

__global__ void increment(int *data) { data[threadIdx.x] += 1; }

void clears_its_arena() {
    Pool pool(GRIDSAN_POOL_KEEPS_CONTENTS);
    pool.take(4);
    cudaMemset(pool.arena, 0, Pool::capacity);
    int *counts = pool.take(8);
    increment<<<1, 8>>>(counts);
    REQUIRE(fetch(counts + 7) == 1);

    gridsan_pool_pause(pool.marks);
    fill<<<1, 64>>>(reinterpret_cast<int *>(pool.arena), 5);
    cudaMemset(pool.arena + pool.used, 0, 8);
    gridsan_pool_resume(pool.marks);
    REQUIRE(fetch(counts) == 5);
}

__global__ void copy_at(int *arena, int from, int to) { arena[to + threadIdx.x] = arena[from + threadIdx.x]; }

void passes_offsets() {
    Pool pool(GRIDSAN_POOL_KERNELS_ADD_OFFSETS);
    int *first = pool.take(8), *second = pool.take(8);
    fill<<<1, 8>>>(first, 3);
    copy_at<<<1, 8>>>(first, 0, 8);
    REQUIRE(fetch(second + 7) == 3);
}

__global__ void add_up(const int *in, int *out) { atomicAdd(out, in[threadIdx.x]); }

std::atomic<bool> may_go_on;

void takes_back_what_is_queued() {
    Pool pool;
    int *total = pool.take(4), *scratch = pool.take(32);
    cudaMemset(total, 0, 4);
    fill<<<1, 32>>>(scratch, 1);
    cudaStream_t stream, other;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&other);
    cudaLaunchHostFunc(stream, [](void *) { while (!may_go_on) {} }, nullptr);
    add_up<<<1, 32, 0, stream>>>(scratch, total);

    pool.give(scratch);
    pool.used -= 32 * sizeof(int);
    int *smaller = pool.take(8);
    fill<<<1, 4, 0, other>>>(pool.take(28) + 24, 0); // It runs first, and knows of `smaller`.
    fill<<<1, 8, 0, stream>>>(smaller, 10);
    add_up<<<1, 8, 0, stream>>>(smaller, total);
    pool.give(smaller);
    may_go_on = true;
    REQUIRE(fetch(total) == 32 + 80);
}

void nests() {
    Pool pool;
    int *slab = pool.take(64);
    const GridsanPool inner = gridsan_pool_create(slab, 256, 0);
    gridsan_pool_alloc(inner, slab, 16);
    cudaMemset(slab, 0, 256);
    increment<<<1, 4>>>(slab);
    gridsan_pool_free(inner, slab);
    gridsan_pool_destroy(inner);
    increment<<<1, 64>>>(slab);
    REQUIRE(fetch(slab) == 2 && fetch(slab + 63) == 1);
}

void hands_out_nothing() {
    Pool pool;
    int *empty = pool.take(0), *full = pool.take(4);
    pool.give(empty);
    pool.give(nullptr);
    fill<<<1, 4>>>(full, 1);
    pool.give(full);
    gridsan_pool_destroy(pool.marks);
    fill<<<1, 64>>>(full, 1);
    gridsan_pool_reset(GridsanPool{});
}

int main() {
    ends_are_starts_too();
    aligns_inside_a_block();
    clears_its_arena();
    passes_offsets();
    nests();
    hands_out_nothing();
    takes_back_what_is_queued();
    printf("all right\n");
}
