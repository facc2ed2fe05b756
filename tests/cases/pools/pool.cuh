// A pool that packs its blocks with no gaps, which is the hardest kind to check.
#include <gridsan/pool.h>

#include <cstdio>
#include <cstdlib>

#define REQUIRE(condition) \
    if (!(condition)) exit(printf("wrong on line %d\n", __LINE__))

struct Pool {
    static constexpr size_t capacity = 1 << 20;

    explicit Pool(unsigned flags = 0) {
#if defined MANAGED
        cudaMallocManaged(&arena, capacity);
#elif defined PINNED
        cudaMallocHost(&arena, capacity);
#else
        cudaMalloc(&arena, capacity);
#endif
        marks = gridsan_pool_create(arena, capacity, flags);
    }

    template <class T = int>
    T *take(size_t count) {
        T *block = reinterpret_cast<T *>(arena + used);
        used += count * sizeof(T);
        gridsan_pool_alloc(marks, block, count * sizeof(T));
        return block;
    }

    void give(const void *block) { gridsan_pool_free(marks, block); }

    char *arena = nullptr;
    size_t used = 0;
    GridsanPool marks;
};

inline int fetch(const int *element) {
    int value = -1;
    cudaMemcpy(&value, element, sizeof value, cudaMemcpyDefault);
    return value;
}
