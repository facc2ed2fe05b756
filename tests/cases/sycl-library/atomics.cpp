// Correct. atomic_ref on each sort of type, SYCL 1.2.1's atomic, fences, and multi_ptr.
// RUN: gridsan run %s --werror
// OUTPUT: sum 8128, least -127, bits ffffffff, half 64, most 127, cursor 128, locked 128, message 42, legacy
// 256
#include <cassert>
#include <cstdio>
#include <sycl/sycl.hpp>

using sycl::memory_order;
using sycl::memory_scope;
using sycl::access::address_space;
using sycl::access::decorated;

template <class T, memory_order Order = memory_order::relaxed>
auto atomically(T& object) {
  return sycl::atomic_ref<T, Order, memory_scope::device>(object);
}

struct State {
  long sum;
  int least;
  unsigned bits;
  float halves;
  double most;
  short* cursor;
  int lock, locked, ready, sent, received;
  short cells[128];
};

int main() {
  sycl::queue queue;
  State* const state = new (sycl::malloc_shared<State>(1, queue)) State{};
  state->cursor = state->cells;
  sycl::buffer<int> legacy(std::make_shared<int>(0), 1);

  queue.submit([&](sycl::handler& h) {
    auto counter = legacy.get_access<sycl::access::mode::atomic>(h);
    sycl::local_accessor<int> tile(2, h);
    h.parallel_for(sycl::nd_range<1>(128, 32), [=](sycl::nd_item<1> it) {
      int self = it.get_global_id(0);
      atomically(state->sum) += self;
      atomically(state->least).fetch_min(-self);
      atomically(state->bits) |= 1U << self % 32;
      atomically(state->halves).fetch_add(0.5f);
      atomically(state->most).fetch_max(self);
      *atomically(state->cursor)++ = 1;
      counter[0].fetch_add(3);
      sycl::atomic_fetch_sub(counter[0], 1);

      // What a sub-group's barrier has ordered, a later release passes on.
      if (self == 5) state->sent = 42;
      sycl::group_barrier(it.get_sub_group());
      if (self == 0) {
        sycl::atomic_fence(memory_order::release, memory_scope::system);
        atomically(state->ready).store(1);
      } else if (self == 127) {
        while (atomically(state->ready) == 0) continue;
        sycl::atomic_fence(memory_order::seq_cst, memory_scope::device);
        state->received = state->sent;
      }

      const auto lock = atomically<int, memory_order::acq_rel>(state->lock);
      for (int unlocked = 0; !lock.compare_exchange_weak(unlocked, 1);) unlocked = 0;
      ++state->locked;
      lock = 0;

      sycl::multi_ptr first = tile;
      const sycl::raw_generic_ptr<const void> erased = first + 1;
      assert(sycl::raw_local_ptr<const int>(erased) - 1 == first && first != nullptr && ++first == &tile[1]);
      assert((sycl::address_space_cast<address_space::local_space, decorated::no>(&tile[0])));
      assert((sycl::address_space_cast<address_space::private_space, decorated::no>(&self)[0] == self));
      assert(!(sycl::address_space_cast<address_space::local_space, decorated::yes>(state)));
    });
  });
  queue.wait();
  std::printf("sum %ld, least %d, bits %x, half %g, most %g, cursor %td, locked %d, message %d, legacy %d\n",
              state->sum, state->least, state->bits, state->halves, state->most, state->cursor - state->cells,
              state->locked, state->received, sycl::host_accessor(legacy)[0]);
}
