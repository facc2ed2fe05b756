// The oneAPI extensions, used rightly, and with a fault in each use of local memory.
// RUN(correct): gridsan run %s --werror
// RUN(overrun): gridsan run %s -- overrun
// RUN(unwritten): gridsan run %s -- unwritten
// RUN(race): gridsan run %s -- race
// OUTPUT(correct): item 5 has 58
#include <cassert>
#include <string>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/sycl.hpp>

namespace oneapi = sycl::ext::oneapi;
using oneapi::bfloat16;

struct Limits {
  int low = -3, high = 4;
};

/// Two calls with no barrier between them would race, if they had one array.
int reversed(int value) {
  const auto group = oneapi::this_work_item::get_work_group<1>();
  auto& tile = *oneapi::group_local_memory_for_overwrite<int[64]>(group);
  tile[group.get_local_id(0)] = value;
  sycl::group_barrier(group);
  return tile[63 - group.get_local_id(0)];
}

void test_local_memory(sycl::nd_item<1> item) {
  const int self = item.get_local_id(0);
  assert(oneapi::experimental::this_nd_item<1>().get_global_id() == item.get_global_id());
  assert(oneapi::experimental::this_group<1>().get_group_id(0) == item.get_group(0));
  assert(oneapi::experimental::this_sub_group().get_local_linear_id() == self % 32);
  assert(reversed(self) == 63 - self && reversed(2 * self) == 126 - 2 * self);
  assert((*oneapi::group_local_memory<float[4][16]>(item.get_group()))[self / 16][self % 16] == 0);
  assert(oneapi::group_local_memory<Limits>(item.get_group(), 1, 2)->high == 2);
  assert(oneapi::group_local_memory_for_overwrite<Limits>(item.get_group())->low == -3);
}

void test_mask(sycl::sub_group lanes) {
  oneapi::sub_group_mask mask = oneapi::group_ballot(lanes, lanes.get_local_linear_id() % 10 == 1);
  assert(mask.size() == 32 && mask.count() == 4 && mask.find_low() == 1 && mask.find_high() == 31);
  assert(mask[11] && !mask.test(12) && (~mask).count() == 28 && (mask << 1).count() == 3);
  mask.reset_low();
  mask[0] = true;
  mask.insert_bits(std::uint8_t{0x81}, 16);
  unsigned bits = 0;
  mask.extract_bits(bits);
  assert(bits == 0x80810801 && oneapi::group_ballot(lanes).all());
  assert(sycl::reduce_over_group(lanes, 2, oneapi::plus<>()) == 64);
}

void test_numbers() {
  assert(bfloat16(257) == 256 && bfloat16(259.0f) == 260 && bfloat16(256) + 1 == 256);
  assert(sycl::bit_cast<std::uint16_t>(bfloat16(-1.5)) == 0xbfc0 && 3 / bfloat16(2) == 1.5f);
  assert(sycl::isnan(float(bfloat16(sycl::bit_cast<float>(0x7f800001)))));
  assert(static_cast<sycl::half>(bfloat16(sycl::half(2.5))) == 2.5);
  bfloat16 count = 2;
  assert(count++ == 2 && ++count == 4 && count-- == 4 && --count == 2);
  const sycl::marray<bfloat16, 2> pair(1, 2);
  assert((pair * pair)[1] == 4);
  assert(oneapi::dot_acc(0x01ff0203, 0x04050607, 1) == 33 && oneapi::dot_acc(0xffU, 2U, 0) == 510);
}

int main(int argc, char** argv) {
  const std::string fault = argc > 1 ? argv[1] : "";
  sycl::queue queue({sycl::property::queue::in_order(), oneapi::property::queue::priority_high()});
  int* out = sycl::malloc_shared<int>(128, queue);
  const sycl::nd_range<1> shape(128, 64);
  test_numbers();
  if (fault.empty()) {
    queue.parallel_for(shape, [=](sycl::nd_item<1> item) {
      test_local_memory(item);
      test_mask(item.get_sub_group());
      test_numbers();
      const int other = reversed(item.get_local_id(0));
      if (item.get_global_id(0) == 5) oneapi::experimental::printf("item 5 has %d\n", other);
    });
  } else {
    const int written = fault == "unwritten" ? 63 : 64, offset = fault == "overrun" ? 1 : 0;
    const bool waits = fault != "race";
    queue.parallel_for(shape, [=](sycl::nd_item<1> item) {
      const int self = item.get_local_id(0);
      auto tile = oneapi::group_local_memory_for_overwrite<int[64]>(item.get_group());
      if (self < written) (*tile)[self] = self;  // EXPECT(race): data-race
      if (waits) item.barrier();
      // ALLOW(race): uninitialized
      const int other = (*tile)[63 - self + offset];  // EXPECT(overrun): out-of-bounds
      out[item.get_global_id(0)] = 2 * other;         // EXPECT(unwritten): uninitialized
    });
  }
  queue.wait();
  sycl::free(out, queue);
}
