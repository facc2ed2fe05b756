// One fault of group functions or atomics in each kernel.
// RUN: gridsan run %s
#include <sycl/sycl.hpp>

template <sycl::memory_order Order, sycl::memory_scope Scope>
using Atomic = sycl::atomic_ref<int, Order, Scope>;
using sycl::memory_order;
using sycl::memory_scope;

int main() {
  sycl::queue queue{sycl::property::queue::in_order()};
  int* const out = sycl::malloc_shared<int>(128, queue);
  std::fill_n(out, 128, 0);
  const sycl::nd_range<1> shape(128, 64);

  queue.parallel_for(shape, [=](sycl::nd_item<1> it) {
    if (it.get_local_id(0) < 50)
      out[it.get_global_id()] =
          sycl::reduce_over_group(it.get_group(), 1, sycl::plus<>());  // EXPECT: barrier-divergence
  });
  queue.parallel_for(shape, [=](sycl::nd_item<1> it) {
    if (it.get_local_id(0) % 2 == 0)
      sycl::any_of_group(it.get_sub_group(), true);  // EXPECT: barrier-divergence
  });
  queue.parallel_for(shape, [=](sycl::nd_item<1> it) {
    out[it.get_global_id()] = 1 + sycl::shift_group_left(it.get_sub_group(), 1);  // EXPECT: subgroup-misuse
  });
  queue.parallel_for(shape, [=](sycl::nd_item<1> it) {
    sycl::permute_group_by_xor(it.get_sub_group(), 1, it.get_local_id(0) % 2);  // EXPECT: subgroup-misuse
  });
  queue.parallel_for(shape, [=](sycl::nd_item<1> it) {
    sycl::group_broadcast(it.get_group(), 1, it.get_local_id(0));  // EXPECT: barrier-divergence
  });
  queue.parallel_for(shape, [=](sycl::nd_item<1> it) {
    sycl::joint_reduce(it.get_group(), out, out + 129, sycl::plus<>());  // EXPECT: out-of-bounds
  });
  queue.parallel_for(shape, [=](sycl::nd_item<1>) {
    Atomic<memory_order::relaxed, memory_scope::work_group> total(out[0]);
    total += 1;  // EXPECT: data-race
  });
  queue.parallel_for(shape, [=](sycl::nd_item<1> it) {
    Atomic<memory_order::relaxed, memory_scope::device> flag(out[1]);
    if (it.get_global_id(0) == 0) {
      out[2] = 5;  // EXPECT: data-race
      flag = -1;
    } else if (it.get_global_id(0) == 64) {
      while (flag != -1) continue;
      out[3] = out[2];
    }
  });
  queue.parallel_for(shape, [=](sycl::nd_item<1> it) {
    const size_t self = it.get_global_id(0);
    out[self] = 1;  // EXPECT: data-race
    sycl::group_barrier(it.get_sub_group());
    [[maybe_unused]] const int from_other_sub_group = out[self ^ 32];
  });
  queue.submit([&](sycl::handler& h) {
    sycl::local_accessor<int> tile(64, h);
    h.parallel_for(shape, [=](sycl::nd_item<1> it) {
      tile[it.get_local_id()] = 1;  // EXPECT: data-race
      it.barrier(sycl::access::fence_space::global_space);
      out[it.get_global_id()] = tile[it.get_local_id(0) / 2];
    });
  });
  queue.single_task([=] {
    using sycl::access::address_space;
    sycl::atomic_ref<int, memory_order::relaxed, memory_scope::device, address_space::local_space> local(*out);  // EXPECT: assertion
  });
  queue.single_task([=] {
    Atomic<memory_order::acq_rel, memory_scope::device>(*out).load(memory_order::release);  // EXPECT: assertion
  });
  queue.wait();
}
