// One fault to a function, all found in one run. The last ends the program.
// RUN: gridsan run %s
#include <sycl/sycl.hpp>

using namespace sycl;

void copy_races_with_kernel(queue& q) {
  int* const data = malloc_device<int>(4, q);
  int results[4];
  q.parallel_for(4, [=](id<1> i) { data[i] = 1; });  // EXPECT: data-race
  q.memcpy(results, data, sizeof results);           // EXPECT: data-race
  q.wait();
}

int does_not_wait(queue& q) {
  int* const data = malloc_shared<int>(2, q);
  int copied = 0;
  q.single_task([=] { data[0] = 1; });  // EXPECT: data-race
  data[1] = 2;
  const int first = data[0];  // EXPECT: data-race
  q.copy(data + 1, &copied, 1);
  const int sum = first + copied;  // EXPECT: data-race
  q.wait();
  return sum;
}

void counts_bytes_for_elements(queue& q) {
  int* const data = malloc_device<int>(4, q);
  q.fill(data, 0, 4 * sizeof(int)).wait();  // EXPECT: out-of-bounds
}

void captures_host_memory(queue& q) {
  std::vector<int> numbers(4);
  q.parallel_for(4, [data = numbers.data()](id<1> i) { data[i] = 1; }).wait();  // EXPECT: invalid-access
}

void captures_by_reference(queue& q) {
  int* const out = malloc_shared<int>(1, q);
  int value = 3;
  q.single_task([out, &value] { *out = value; }).wait();  // EXPECT: invalid-access
}

void fails_an_assertion(queue& q) {
  q.parallel_for(4, [](id<1> i) { assert(i[0] < 3); }).wait();  // EXPECT: assertion
}

void frees_badly(queue& q) {
  int* const data = malloc_shared<int>(4, q);
  free(data + 1, q);  // EXPECT: api-misuse
  free(data, q);
  data[0] = 1;    // EXPECT: use-after-free
  free(data, q);  // EXPECT: use-after-free
}

int reads_device_memory(queue& q) {
  int* const data = malloc_device<int>(1, q);
  q.memset(data, 0, sizeof(int)).wait();
  return *data;  // EXPECT: invalid-access
}

int main() {
  queue q;
  copy_races_with_kernel(q);
  does_not_wait(q);
  counts_bytes_for_elements(q);
  captures_host_memory(q);
  captures_by_reference(q);
  fails_an_assertion(q);
  frees_badly(q);
  return reads_device_memory(q);
}
