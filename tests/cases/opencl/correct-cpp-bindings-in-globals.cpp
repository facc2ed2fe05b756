// Nothing is wrong. The objects are globals, so they are released after main, when the libraries that
// were loaded for them have begun to shut down.
// RUN: gridsan run %s --checks=+leak --werror
// OUTPUT: sums 11 22 33.
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <cstdio>
#include <vector>

static cl::Program program;
static cl::Kernel kernel;
static cl::Buffer sums;

int main() {
  program = cl::Program("kernel void add(global int *a, global const int *b) { a[get_global_id(0)] += b[get_global_id(0)]; }", true);
  kernel = cl::Kernel(program, "add");
  std::vector<int> a{1, 2, 3};
  std::vector<int> b{10, 20, 30};
  sums = cl::Buffer(a.begin(), a.end(), false);
  cl::KernelFunctor<cl::Buffer, cl::Buffer> add(kernel);
  add(cl::EnqueueArgs(cl::NDRange(a.size())), sums, cl::Buffer(b.begin(), b.end(), true));
  cl::copy(sums, a.begin(), a.end());
  std::printf("sums %d %d %d.\n", a[0], a[1], a[2]);
}
