// One fault to a function, each in a pool of its own. Without the marks, none would be found.
// RUN(device): gridsan run %s
// RUN(managed): gridsan run -DMANAGED %s
// RUN(pinned): gridsan run -DPINNED %s
// OUTPUT: the neighbours are whole
#include "pool.cuh"

__global__ void fill(int *data, int value) { data[threadIdx.x] = value; }

__global__ void overrun(int *data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 9; } // EXPECT: out-of-bounds

void runs_into_the_neighbour(int count) {
    Pool pool;
    pool.take(count);
    int *first = pool.take(count), *second = pool.take(64);
    fill<<<1, 64>>>(second, 1);
    overrun<<<count / 64 + 1, 64>>>(first);
    REQUIRE(fetch(first + count - 1) == 9 && fetch(second) == 1);
}

__global__ void difference(const int *in, int *out) {
    const int i = threadIdx.x;
    out[i] = in[i - 1] - in[i]; // EXPECT: out-of-bounds
}

void reads_before_the_start() {
    Pool pool;
    int *out = pool.take(64), *in = pool.take(64);
    fill<<<1, 64>>>(out, 0);
    fill<<<1, 64>>>(in, 0);
    int *elsewhere = pool.take(64);
    difference<<<1, 64>>>(in, elsewhere);
}

__global__ void count_in_rows(int **rows) { atomicAdd(&rows[0][threadIdx.x], 1); } // EXPECT: out-of-bounds

void overruns_a_loaded_pointer() {
    Pool pool;
    int **table = pool.take<int *>(2), *row = pool.take(8), *next = pool.take(8);
    cudaMemset(row, 0, 32);
    cudaMemset(next, 0, 32);
    cudaMemcpy(table, &row, sizeof row, cudaMemcpyDefault);
    count_in_rows<<<1, 9>>>(table);
    REQUIRE(fetch(row + 7) == 1 && fetch(next) == 0);
}

void copies_too_much() {
    Pool pool;
    int host[32] = {}, *first = pool.take(16), *second = pool.take(16);
    fill<<<1, 16>>>(second, 1);
    cudaMemcpy(first, host, sizeof host, cudaMemcpyDefault); // EXPECT: out-of-bounds
    cudaMemset(first + 8, 0, 64);                            // EXPECT: out-of-bounds
    REQUIRE(fetch(second) == 1);
    cudaMemset(second + 16, 0, 4); // EXPECT: out-of-bounds
}

__global__ void stale(int *data) { *data = 1; } // EXPECT: use-after-free
__global__ void stray(int *data) { *data = 1; } // EXPECT: out-of-bounds

void uses_what_is_not_handed_out() {
    Pool pool;
    int host = 0, *block = pool.take(16);
    pool.give(block);
    stale<<<1, 1>>>(block);
    cudaMemcpy(&host, block, sizeof host, cudaMemcpyDefault); // EXPECT: use-after-free
    stray<<<1, 1>>>(block + 1000);
    gridsan_pool_free(pool.marks, block); // EXPECT: use-after-free
}

__global__ void increment(int *data) { data[threadIdx.x] += 1; } // EXPECT(device): uninitialized

void counts_on_old_contents() {
    Pool pool;
    fill<<<1, 16>>>(pool.take(16), 0);
    gridsan_pool_reset(pool.marks);
    pool.used = 0;
    increment<<<1, 16>>>(pool.take(16));
}

__global__ void inner_overrun(int *data) { data[threadIdx.x] = 0; } // EXPECT: out-of-bounds
__global__ void inner_stale(int *data) { *data = 0; }               // EXPECT: use-after-free

void nests() {
    Pool pool;
    int *slab = pool.take(256);
    const GridsanPool inner = gridsan_pool_create(slab, 1024, 0);
    gridsan_pool_alloc(inner, slab, 16);
    gridsan_pool_alloc(inner, slab + 4, 16);
    inner_overrun<<<1, 5>>>(slab);
    pool.give(slab);
    inner_stale<<<1, 1>>>(slab + 4);
    gridsan_pool_alloc(inner, slab + 8, 16); // EXPECT: use-after-free
}

void marks_nonsense() {
    Pool pool;
    int on_host[4], *block = pool.take(16);
    gridsan_pool_alloc(pool.marks, block + 15, 8);                   // EXPECT: api-misuse
    gridsan_pool_alloc(pool.marks, pool.arena + Pool::capacity, 1);  // EXPECT: api-misuse
    gridsan_pool_alloc_at(pool.marks, 64, -1);                       // EXPECT: api-misuse
    gridsan_pool_free(pool.marks, block + 1);                        // EXPECT: api-misuse
    gridsan_pool_resume(pool.marks);                                 // EXPECT: api-misuse
    gridsan_pool_create(pool.arena + 32, 64, 0);                     // EXPECT: api-misuse
    gridsan_pool_create(pool.arena, Pool::capacity + 1, 0);          // EXPECT: api-misuse
    gridsan_pool_create(on_host, sizeof on_host, 0);                 // EXPECT: api-misuse
    gridsan_pool_create_in_buffer(pool.arena, 0, 64, 0);             // EXPECT: api-misuse
    gridsan_pool_destroy(pool.marks);
    gridsan_pool_reset(pool.marks); // EXPECT: api-misuse
}

int main() {
    runs_into_the_neighbour(100);
    runs_into_the_neighbour(33);      // Its start is no multiple of 8.
    runs_into_the_neighbour(100'000); // Wide code runs this.
    reads_before_the_start();
    overruns_a_loaded_pointer();
    copies_too_much();
    uses_what_is_not_handed_out();
    counts_on_old_contents();
    nests();
    marks_nonsense();
    printf("the neighbours are whole\n");
}
