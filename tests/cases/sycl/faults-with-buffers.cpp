// One fault to a function, all found in one run.
// RUN: gridsan run %s
// OUTPUT: threw: invalid invalid invalid kernel_argument kernel_argument invalid nd_range
// kernel_not_supported
#include <sycl/sycl.hpp>

using namespace sycl;

void into_the_next_row(queue& q) {
  buffer<int, 2> grid({4, 4});
  q.submit([&](handler& h) {
    accessor cells(grid, h, write_only);
    h.parallel_for(range(3, 4), [=](id<2> at) { cells[at[0]][at[1] + 1] = 1; });  // EXPECT: out-of-bounds
  });
}

void reads_what_it_discarded(queue& q) {
  std::vector<int> numbers(4, 1);
  buffer sums(numbers);
  q.submit([&](handler& h) {
    accessor sum(sums, h, write_only, no_init);
    h.parallel_for(4, [=](id<1> i) { sum[i] += 1; });  // EXPECT: uninitialized
  });
}

void host_runs_past_the_end() {
  buffer<int> four(4);
  host_accessor numbers(four);
  for (int i = 0; i <= 4; ++i) numbers[i] = i;  // EXPECT: out-of-bounds
}

int reads_before_the_write_back(queue& q) {
  std::array given{1, 2};
  buffer numbers(given);
  q.submit([&](handler& h) { h.fill(accessor(numbers, h), 1); }).wait();
  const int unchanged = given[0];
  return unchanged + given[1];  // EXPECT: data-race
}

void waits_under_a_host_accessor(queue& q) {
  buffer<int> cell(1);
  host_accessor held(cell);
  event done = q.submit([&](handler& h) { h.fill(accessor(cell, h), 1); });
  done.wait();  // EXPECT: hang
}

void range_leaves_the_buffer(queue& q) {
  buffer<int> four(4);
  q.submit([&](handler& h) { accessor(four, h, range(3), id(2)); });  // EXPECT: api-misuse
}

void misaligned_sub_buffer(queue& q) {
  buffer<int> whole(8);
  buffer part(whole, id(1), range(4));
  q.submit([&](handler& h) { accessor(part, h); });  // EXPECT: api-misuse
}

void scattered_sub_buffer(queue&) {
  buffer<int, 2> whole({4, 4});
  buffer part(whole, id(0, 0), range(2, 2));  // EXPECT: api-misuse
}

void placeholder_not_required(queue& q) {
  buffer<int> cell(1);
  accessor loose(cell);
  q.single_task([=] { loose[0] = 1; });  // EXPECT: api-misuse
}

void local_memory_with_no_groups(queue& q) {
  q.submit([&](handler& h) {
    local_accessor<int> tile(4, h);
    h.parallel_for(4, [=](id<1> i) { tile[i] = 0; });  // EXPECT: api-misuse
  });
}

void two_commands(queue& q) {
  q.submit([&](handler& h) {
    h.single_task([] {});
    h.host_task([] {});  // EXPECT: api-misuse
  });
}

void other_size_than_required(queue& q) {
  q.parallel_for(nd_range<1>(16, 4),
                 [](nd_item<1>) noexcept [[sycl::reqd_work_group_size(8)]] {});  // EXPECT: invalid-launch
}

void sub_groups_that_the_device_lacks(queue& q) {
  q.parallel_for(nd_range<1>(16, 4),
                 [](nd_item<1>) [[sycl::reqd_sub_group_size(2)]] {});  // EXPECT: invalid-launch
}

int main() {
  queue q;
  into_the_next_row(q);
  reads_what_it_discarded(q);
  host_runs_past_the_end();
  reads_before_the_write_back(q);
  waits_under_a_host_accessor(q);
  std::cout << "threw:";
  for (const auto fault : {range_leaves_the_buffer, misaligned_sub_buffer, scattered_sub_buffer,
                           placeholder_not_required, local_memory_with_no_groups, two_commands,
                           other_size_than_required, sub_groups_that_the_device_lacks}) {
    try {
      fault(q);
    } catch (const sycl::exception& error) {
      std::cout << ' ' << error.code().message();
    }
  }
}
