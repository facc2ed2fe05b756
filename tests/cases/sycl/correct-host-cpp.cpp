// Kernels are compiled as the host's code. Its ways to pass small structs, to unwind and to call virtual
// functions must give no finding, and nor must the standard library.
// RUN: gridsan run %s -std=c++20 --werror
// OUTPUT: structs: 3 4.5 c 7 9 1
// OUTPUT: library: -7 24 12 3 5 1 9 4
// OUTPUT: threads: 40
#include <complex>
#include <sycl/sycl.hpp>
#include <thread>

sycl::queue q;

struct Padded {
  char letter;
  int count;
  double weight;
};
struct Odd {
  short parts[3];
};
struct Span {
  int* start;
  unsigned size : 4;
  bool is_used;
};

Padded heavier(Padded given) { return {given.letter, given.count + 1, given.weight + 2}; }
Odd first_only(short value) {
  Odd odd;
  odd.parts[0] = value;
  return odd;
}
Span span_of(int* start) { return {start, 1, true}; }

struct Shape {
  virtual int corners() const = 0;
};
struct Square : Shape {
  int corners() const override { return 4; }
};

struct Counted {
  explicit Counted(int& count) : count(count) {}
  ~Counted() { ++count; }
  int& count;
};

void structs() {
  auto* const padded = sycl::malloc_device<Padded>(2, q);
  auto* const odd = sycl::malloc_shared<Odd>(2, q);
  int* const numbers = sycl::malloc_shared<int>(2, q);
  const Padded given{'c', 2, 2.5};
  q.parallel_for(2, [=](sycl::id<1> i) {
     padded[i] = heavier(given);
     odd[i] = first_only(7);
     const Span span = span_of(numbers + i);
     if (span.is_used) span.start[span.size - 1] = i == 0 ? 9 : 1;
   }).wait();
  Padded result;
  q.copy(padded + 1, &result, 1).wait();
  std::cout << "structs: " << result.count << ' ' << result.weight << ' ' << result.letter << ' ' << odd[1].parts[0]
            << ' ' << numbers[0] << ' ' << numbers[1] << '\n';
}

void library() {
  int* const out = sycl::malloc_shared<int>(8, q);
  const std::complex<float> z(3, 4);
  const std::tuple pair(out, 12);
  q.single_task([=] {
     out[0] = (z * z).real();
     out[1] = (z * z).imag();
     std::get<0>(pair)[2] = std::get<1>(pair);
     std::optional<int> maybe;
     if (!maybe) maybe = 3;
     out[3] = maybe.value();
     out[4] = std::hypot(z.real(), z.imag());
     out[5] = 0;
     std::array three{9, 2, 5};
     {
       const Counted scope(out[5]);
       std::swap(three.at(0), three.at(1));
     }
     out[6] = *std::max_element(three.begin(), three.end());
     const Square square;
     out[7] = static_cast<const Shape&>(square).corners();
   }).wait();
  std::cout << "library:";
  for (int i = 0; i < 8; ++i) std::cout << ' ' << out[i];
}

void threads() {
  sycl::buffer<int> total(1);
  sycl::host_accessor{total}[0] = 0;
  const auto count = [&] {
    for (int i = 0; i < 20; ++i) {
      q.submit([&](sycl::handler& h) {
        sycl::accessor sum(total, h);
        h.single_task([=] { ++sum[0]; });
      });
    }
  };
  std::thread other(count);
  count();
  other.join();
  std::cout << "\nthreads: " << sycl::host_accessor(total)[0] << '\n';
}

int main() {
  structs();
  library();
  threads();
}
