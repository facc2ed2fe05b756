// Correct. Each group function and algorithm, in a group of 48 whose second sub-group is short.
// RUN: gridsan run %s --werror
// OUTPUT: 1 3 1176, 0 1 1128
#include <cassert>
#include <cstdio>
#include <sycl/sycl.hpp>

struct Padded {
  char letter;
  double number;
};

/// Composing these is associative, but not commutative.
struct Affine {
  unsigned scale, shift;
};

template <class Group>
void test_values(Group group) {
  const int self = group.get_local_linear_id(), size = group.get_local_linear_range();
  assert(sycl::group_broadcast(group, self + 5) == 5 && sycl::group_broadcast(group, 0.5f * self, 3) == 1.5f);
  const Padded taken = sycl::group_broadcast(group, Padded{char('a' + self), 2.0 * self}, 2);
  assert(taken.letter == 'c' && taken.number == 4);

  assert(sycl::any_of_group(group, self == 7) && !sycl::all_of_group(group, self != 7));
  assert(sycl::none_of_group(group, self, [](int x) { return x < 0; }));

  assert(sycl::reduce_over_group(group, self, sycl::plus()) == size * (size - 1) / 2);
  assert(sycl::reduce_over_group(group, self, -9.5, sycl::minimum<>()) == -9.5);
  assert(sycl::reduce_over_group(group, sycl::half(self), sycl::maximum<sycl::half>()) == size - 1);
  assert(sycl::reduce_over_group(group, sycl::int3(1, self, 2), sycl::plus<>()).z() == 2 * size);
  assert(sycl::inclusive_scan_over_group(group, 2L, std::plus<>(), 1L) == 3 + 2 * self);
  assert(sycl::exclusive_scan_over_group(group, short(-self), sycl::minimum<>()) ==
         (self ? 1 - self : 32767));
  assert(sycl::exclusive_scan_over_group(group, self != 1, sycl::logical_and<>()) == (self < 2));

  const auto then = [](Affine f, Affine g) { return Affine{f.scale * g.scale, f.shift * g.scale + g.shift}; };
  Affine expected{1, 7};
  for (int each = 0; each < self; ++each) expected = then(expected, {3, unsigned(each)});
  assert(sycl::exclusive_scan_over_group(group, Affine{3, unsigned(self)}, Affine{1, 7}, then).shift ==
         expected.shift);
}

void test_shuffles(sycl::sub_group lanes) {
  const unsigned self = lanes.get_local_linear_id(), size = lanes.get_local_linear_range();
  const unsigned next = sycl::shift_group_left(lanes, self, 2);
  if (self + 2 < size) assert(next == self + 2);
  const sycl::float3 before = sycl::shift_group_right(lanes, sycl::float3(0, 0, self));
  if (self > 0) assert(before.z() == self - 1);
  assert(sycl::permute_group_by_xor(lanes, self, 5) == (self ^ 5));
  assert(sycl::select_from_group(lanes, self, size - 1 - self) == size - 1 - self);
}

int main() {
  constexpr int n = 48;
  sycl::queue queue;
  int* const in = sycl::malloc_shared<int>(3 * n, queue);
  int* const out = in + n;
  Padded* const padded = sycl::malloc_device<Padded>(n, queue);
  std::iota(in, in + n, 1);

  queue.submit([&](sycl::handler& h) {
    sycl::local_accessor<int> tile(n, h);
    h.parallel_for(sycl::nd_range<2>({4, 12}, {4, 12}), [=](sycl::nd_item<2> it) {
      const sycl::group<2> group = it.get_group();
      const int self = it.get_local_linear_id();
      test_values(group);
      test_values(it.get_sub_group());
      test_shuffles(it.get_sub_group());
      assert(sycl::group_broadcast(group, self, sycl::id(2, 3)) == 27);
      Padded own;
      own.letter = 'a', own.number = 1;
      padded[self] = sycl::group_broadcast(group, own);

      const auto start = tile.get_multi_ptr<sycl::access::decorated::yes>();
      it.wait_for(group.async_work_group_copy(start, sycl::decorated_global_ptr<int>(in), n / 2, 2));
      assert(tile[self / 2] == self / 2 * 2 + 1);

      // No barrier is needed round a group algorithm.
      out[self] = self;
      sycl::any_of_group(it.get_sub_group(), true);
      assert(out[self ^ 1] == (self ^ 1));
      assert(sycl::joint_reduce(group, start, start + 3, sycl::multiplies<>()) == 15);
      tile[self] = self + 1;
      assert(sycl::joint_any_of(group, start, start + n, [](int x) { return x == n; }));
      assert(sycl::joint_all_of(it.get_sub_group(), in, in + n, [](int x) { return x > 0; }));
      assert(sycl::joint_inclusive_scan(group, start, start + n, out, sycl::plus<>()) == out + n);
      sycl::joint_exclusive_scan(group, start, start + n, start, sycl::plus<>());
      out[n + self] = tile[self];
    });
  });
  queue.wait();
  std::printf("%d %d %d, %d %d %d\n", out[0], out[1], out[n - 1], out[n], out[n + 1], out[2 * n - 1]);
}
