// Correct uses of buffers and their accessors, each of which prints what it must give.
// RUN: gridsan run %s --werror
// OUTPUT: ranged: 0 1 2 3 4 105 106 7 8 109 110 11
// OUTPUT: halves: 1 1 2 2
// OUTPUT: reinterpreted: 1 0 2 0
// OUTPUT: final data: 5 6 kept 1 2 in place 8 8
// OUTPUT: copies: 5 6 9 10 filled 7 7 0 updated 7
// OUTPUT: placeholder: 42 single 43
// OUTPUT: host task: 86 sorted 1 2 3
// OUTPUT: one tile twice: 3 2 1 0
// OUTPUT: captured: 30 10 20 sum 36
#include <sycl/sycl.hpp>

using namespace sycl;

template <class Numbers>
void show(const char* title, const Numbers& numbers) {
  std::cout << title;
  for (const auto number : numbers) std::cout << ' ' << number;
}

void ranged_and_copies(queue& q) {
  std::vector<int> grid(12);
  std::iota(grid.begin(), grid.end(), 0);
  std::array<int, 4> window{};
  {
    buffer<int, 2> cells(grid.data(), {3, 4});
    q.submit([&](handler& h) { h.copy(accessor(cells, h, {2, 2}, {1, 1}, read_only), window.data()); });
    q.submit([&](handler& h) {
      accessor inner(cells, h, range(2, 2), id(1, 1));
      h.parallel_for({2, 2}, [=](item<2> at) { inner[at[0]][at[1]] += 100; });
    });
  }
  show("ranged:", grid);

  std::array<int, 3> filled{};
  buffer three(filled);
  q.submit([&](handler& h) { h.fill(accessor(three, h, range(2), write_only, no_init), 7); });
  q.update_host(accessor(three, read_only)).wait();
  show("\ncopies:", window);
  show(" filled", host_accessor(three, read_only));
  std::cout << " updated " << filled[1] << '\n';
}

void parts(queue& q) {
  buffer<int> whole(64);
  buffer low(whole, id(0), range(32)), high(whole, id(32), range(32));
  {
    // A host accessor of one half holds back nothing that uses the other.
    host_accessor ones(low, write_only);
    std::fill(ones.begin(), ones.end(), 1);
    q.submit([&](handler& h) {
       accessor twos(high, h, write_only);
       h.parallel_for(32, [=](auto i) { twos[i] = 2; });
     }).wait();
  }
  const auto all = whole.get_host_access(read_only);
  show("halves:", std::array{all[0], all[31], all[32], all[63]});

  const std::vector<long> longs{1, 2};
  auto ints = buffer(longs.begin(), longs.end()).reinterpret<int>();
  show("\nreinterpreted:", ints.get_host_access());
}

void final_data(queue& q) {
  std::array first{1, 2};
  std::vector<int> last;
  {
    buffer numbers(first);
    numbers.set_final_data(std::back_inserter(last));
    q.submit([&](handler& h) {
      auto each = numbers.get_access(h);
      h.parallel_for(2, [=](id<1> i) { each[i] += 4; });
    });
  }
  show("\nfinal data:", last);
  show(" kept", first);

  buffer in_place(first, property::buffer::use_host_ptr());
  q.submit([&](handler& h) { h.fill(accessor(in_place, h), 8); }).wait();
  show(" in place", first);
}

void placeholders_and_the_host(queue& q) {
  buffer cell(std::make_shared<int>(), range(1));
  accessor<int> later(cell);
  q.submit([&](handler& h) {
    h.require(later);
    h.single_task([=] { later[0] = 42; });
  });
  std::cout << "\nplaceholder: " << host_accessor(cell)[0];
  q.submit([&](handler& h) {
    accessor<int, 0> only(cell, h);
    h.single_task([=] { only = only + 1; });
  });
  std::cout << " single " << host_accessor(cell)[0];
  q.submit([&](handler& h) {
    accessor value(cell, h, read_write_host_task);
    h.host_task([=] { value[0] *= 2; });
  });
  std::cout << "\nhost task: " << host_accessor(cell)[0];

  std::array three{3, 1, 2};
  buffer unsorted(three);
  host_accessor numbers(unsorted);
  std::sort(&numbers[0], &numbers[3]);
  show(" sorted", numbers);
}

struct Weights {
  accessor<int, 1, access_mode::read> inputs[2];
  std::array<int, 3> table;
};

void closures(queue& q) {
  buffer<int> out(4);
  q.submit([&](handler& h) {
    accessor result(out, h, write_only, no_init);
    local_accessor<int> tile(4, h);
    const auto put = [=](int at) { tile[at] = at; };
    h.parallel_for(nd_range<1>(4, 4), [=](nd_item<1> it) {
      const int i = it.get_local_id(0);
      put(i);
      group_barrier(it.get_group());
      result[i] = tile[3 - i];
    });
  });
  show("\none tile twice:", host_accessor(out));

  buffer<int> picked(4);
  q.submit([&](handler& h) {
    const Weights weights{{{out, h}, {out, h}}, {10, 20, 30}};
    accessor result(picked, h);
    h.parallel_for(4, [=](size_t i) {
      result[i] = i < 3 ? weights.table[(i + 2) % 3]
                        : weights.table[2] + weights.inputs[0][0] + weights.inputs[i % 2][0];
    });
  });
  const host_accessor result(picked);
  std::cout << "\ncaptured: " << result[0] << ' ' << result[1] << ' ' << result[2] << " sum " << result[3]
            << '\n';
}

int main() {
  queue q;
  ranged_and_copies(q);
  parts(q);
  final_data(q);
  placeholders_and_the_host(q);
  closures(q);
}
