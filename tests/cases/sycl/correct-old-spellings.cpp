// A correct program in the words of SYCL 1.2.1.
// RUN: gridsan run %s -std=c++14 --werror
// OUTPUT: 16 bytes: 4 3 2 1, total 10
#include <CL/sycl.hpp>

namespace s = cl::sycl;

class any_gpu : public s::device_selector {
 public:
  int operator()(const s::device& device) const override { return device.is_gpu() ? 1 : -1; }
};

int main() {
  s::vector_class<s::cl_int> numbers{1, 2, 3, 4};
  int total = 0;
  try {
    s::queue q{any_gpu()};
    s::program program(q.get_context());
    program.build_with_kernel_type<class reverse>();
    s::buffer<int, 1> data(numbers.data(), s::range<1>(4));
    s::buffer<int, 1> sum(&total, 1);
    q.submit([&](s::handler& h) {
      auto values = data.get_access<s::access::mode::read_write>(h);
      auto counter = sum.get_access<s::access::mode::atomic>(h);
      s::accessor<int, 1, s::access::mode::read_write, s::access::target::local> tile(s::range<1>(4), h);
      h.parallel_for<class reverse>(program.get_kernel<class reverse>(), s::nd_range<1>(4, 4),
                                    [=](s::nd_item<1> item) {
                                      tile[item.get_local_id()] = values[item.get_global_id()];
                                      item.barrier(s::access::fence_space::local_space);
                                      values[item.get_global_id()] = tile[3 - item.get_local_id(0)];
                                      counter[0].fetch_add(tile[item.get_local_id()]);
                                    });
    });
    auto result = data.get_access<s::access::mode::read>();
    std::cout << data.get_size() << " bytes:";
    for (size_t i = 0; i < result.get_count(); ++i) std::cout << ' ' << result[i];
  } catch (const s::runtime_error& error) {
    std::cout << error.what();
  }
  std::cout << ", total " << total << '\n';
}
