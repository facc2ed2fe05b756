// A pool in USM, with work that a host task holds back while its block is used again.
// RUN: gridsan run --checks=+leak %s
// OUTPUT: sum 16
#include <gridsan/pool.h>

#include <atomic>
#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q{sycl::property::queue::in_order{}};
  int* const arena = sycl::malloc_device<int>(1024, q);
  int* const sum = sycl::malloc_shared<int>(1, q);  // EXPECT-WARNING: leak
  const GridsanPool pool = gridsan_pool_create(arena, 4096, 0);
  q.memset(arena, 0, 4096);
  int* const first = arena;
  int* const second = arena + 16;
  gridsan_pool_alloc(pool, first, 64);                       // EXPECT: out-of-bounds
  gridsan_pool_alloc(pool, second, 64);                      // EXPECT-WARNING: leak
  q.parallel_for(17, [=](sycl::id<1> i) { first[i] = 1; });  // EXPECT: out-of-bounds
  q.memcpy(sum, first + 15, sizeof(int));
  q.fill(second, 0, 17);  // EXPECT: out-of-bounds

  std::atomic<bool> may_go_on{false};
  q.submit([&](sycl::handler& group) {
    group.host_task([&] {
      while (!may_go_on) {
      }
    });
  });
  q.single_task([=] {
    for (int i = 0; i < 15; ++i) *sum += first[i];
  });
  gridsan_pool_free(pool, first);
  q.single_task([=] { first[0] = 0; });  // EXPECT: use-after-free
  gridsan_pool_alloc(pool, first, 32);
  q.single_task([=] { second[0] = first[1] + 1; });  // EXPECT: uninitialized
  gridsan_pool_free(pool, first);
  may_go_on = true;
  q.wait();
  std::printf("sum %d\n", *sum);
  gridsan_pool_destroy(pool);
  sycl::free(arena, q);
}
