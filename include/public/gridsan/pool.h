/* Calls by which a memory pool tells gridsan of the blocks that it hands out. See docs/pools.md.
 *
 * This is C99 and C++, for host code, and needs no library. Where the program does not run under gridsan,
 * each call does nothing. A project may keep its own copy, as `gridsan/pool.h`. Any thread may make any call.
 */
#ifndef GRIDSAN_POOL_H
#define GRIDSAN_POOL_H

#include <stddef.h>
#include <string.h>
#ifdef __linux__
#include <dlfcn.h>
#endif

enum {
  /* A block is not made unwritten when it is handed out, as suits a pool that promises zeros. */
  GRIDSAN_POOL_KEEPS_CONTENTS = 1,
  /* Kernels are given the start of the pool and offsets from it. That is assumed of an OpenCL buffer. */
  GRIDSAN_POOL_KERNELS_ADD_OFFSETS = 2
};

/* All that gridsan is asked. Programs have these numbers built in, so they never change. */
enum GridsanPoolRequest {
  gridsan_pool_request_create = 0,
  gridsan_pool_request_create_in_buffer = 1,
  gridsan_pool_request_alloc = 2,
  gridsan_pool_request_alloc_at = 3,
  gridsan_pool_request_free = 4,
  gridsan_pool_request_free_at = 5,
  gridsan_pool_request_reset = 6,
  gridsan_pool_request_pause = 7,
  gridsan_pool_request_resume = 8,
  gridsan_pool_request_destroy = 9
};

/* A handle, which may be copied. One that is all zeros stands for no pool, and calls with it do nothing. */
typedef struct GridsanPool {
  size_t (*entry)(int request, size_t pool_or_flags, const void* pointer, size_t offset, size_t size);
  size_t number;
} GridsanPool;

static inline GridsanPool gridsan_pool_open_(int request, const void* memory, size_t offset, size_t size,
                                             unsigned flags) {
  GridsanPool pool;
  memset(&pool, 0, sizeof pool);
#ifdef __linux__
  /* This loads nothing: the API that gave the pool its memory has done so, if that API is gridsan's. */
  void* library = dlopen("libgridsan-core.so", RTLD_LAZY | RTLD_NOLOAD);
  void* entry = library ? dlsym(library, "gridsan_pool_entry") : library;
  if (entry) {
    memcpy(&pool.entry, &entry, sizeof entry);
    pool.number = pool.entry(request, flags, memory, offset, size);
  } else {
    dlerror();
  }
#else
  (void)request, (void)memory, (void)offset, (void)size, (void)flags;
#endif
  return pool;
}

static inline void gridsan_pool_tell_(GridsanPool pool, int request, const void* block, size_t offset,
                                      size_t size) {
  if (pool.number != 0) pool.entry(request, pool.number, block, offset, size);
}

/* The `size` bytes at `arena` are a pool, with no block handed out. They are all or part of what CUDA, SYCL's
 * USM or OpenCL's SVM has allocated, or of a block of another pool. */
static inline GridsanPool gridsan_pool_create(const void* arena, size_t size, unsigned flags) {
  return gridsan_pool_open_(gridsan_pool_request_create, arena, 0, size, flags);
}

/* The same for bytes of a `cl_mem`, or of an `id<MTLBuffer>` or `MTL::Buffer*`. */
static inline GridsanPool gridsan_pool_create_in_buffer(const void* buffer, size_t offset, size_t size,
                                                        unsigned flags) {
  return gridsan_pool_open_(gridsan_pool_request_create_in_buffer, buffer, offset, size, flags);
}

/* The pool hands out a block. `size` is what was asked for, before any rounding. Null is ignored. */
static inline void gridsan_pool_alloc(GridsanPool pool, const void* block, size_t size) {
  gridsan_pool_tell_(pool, gridsan_pool_request_alloc, block, 0, size);
}

/* The pool takes a block back. Commands that are already submitted may still use it. Null is ignored. */
static inline void gridsan_pool_free(GridsanPool pool, const void* block) {
  gridsan_pool_tell_(pool, gridsan_pool_request_free, block, 0, 0);
}

/* The same two, by the block's offset from the start of the buffer, or from `arena`. */
static inline void gridsan_pool_alloc_at(GridsanPool pool, size_t offset, size_t size) {
  gridsan_pool_tell_(pool, gridsan_pool_request_alloc_at, NULL, offset, size);
}
static inline void gridsan_pool_free_at(GridsanPool pool, size_t offset) {
  gridsan_pool_tell_(pool, gridsan_pool_request_free_at, NULL, offset, 0);
}

/* The pool takes back all its blocks at once. */
static inline void gridsan_pool_reset(GridsanPool pool) {
  gridsan_pool_tell_(pool, gridsan_pool_request_reset, NULL, 0, 0);
}

/* What this thread submits between these two is the pool's own work, and may use all its bytes. They nest. */
static inline void gridsan_pool_pause(GridsanPool pool) {
  gridsan_pool_tell_(pool, gridsan_pool_request_pause, NULL, 0, 0);
}
static inline void gridsan_pool_resume(GridsanPool pool) {
  gridsan_pool_tell_(pool, gridsan_pool_request_resume, NULL, 0, 0);
}

/* Its bytes are plain memory again. A block that it has not taken back is a leak. */
static inline void gridsan_pool_destroy(GridsanPool pool) {
  gridsan_pool_tell_(pool, gridsan_pool_request_destroy, NULL, 0, 0);
}

#endif
