// Correct uses of devices, queues, events, USM, specialisation constants and kernel attributes.
// RUN: gridsan run %s --werror --device intel-uhd-630
// OUTPUT: intel-uhd-630: gpu 1, groups of 256, sub-groups of 8 16 32, no accelerator
// OUTPUT: kinds: 1 1 1 1 aligned 1
// OUTPUT: chain: 11 11 11 9 timed 1
// OUTPUT: the task waited for the host; caught: late
// OUTPUT: constants: 3 2.5 then 7 2.5 from a bundle 9
// OUTPUT: Shaped requires 2 x 8; sub-groups of 8
// OUTPUT: math: 3 8 5 on the host 3
// OUTPUT: printed by 0 with 1.5
#include <future>
#include <sycl/sycl.hpp>

using namespace sycl;

constexpr specialization_id<int> count(3);
constexpr specialization_id<double> weight(2.5);
constexpr int primes[] = {2, 3, 5};

// It has the symbol of one of OpenCL C's builtins.
float mix(float first, float, float) { return first; }

void devices(const device& gpu) {
  std::cout << gpu.get_info<info::device::name>() << ": gpu " << gpu.is_gpu() << ", groups of "
            << gpu.get_info<info::device::max_work_group_size>() << ", sub-groups of";
  for (const size_t size : gpu.get_info<info::device::sub_group_sizes>()) std::cout << ' ' << size;
  try {
    queue none(accelerator_selector_v);
  } catch (const sycl::exception& error) {
    if (error.code() == errc::runtime) std::cout << ", no accelerator\n";
  }
}

void memory(queue& q) {
  int* const on_device = malloc_device<int>(4, q);
  int* const on_host = aligned_alloc_host<int>(1 << 16, 4, q);
  std::vector<int, usm_allocator<int, usm::alloc::shared>> shared(4, 1, q);
  const context owner = q.get_context();
  std::cout << "kinds: " << (get_pointer_type(on_device + 1, owner) == usm::alloc::device) << ' '
            << (get_pointer_type(on_host, owner) == usm::alloc::host) << ' '
            << (get_pointer_type(shared.data(), owner) == usm::alloc::shared) << ' '
            << (get_pointer_type(&owner, owner) == usm::alloc::unknown) << " aligned "
            << (reinterpret_cast<std::uintptr_t>(on_host) % (1 << 16) == 0);

  const event filled = q.fill(on_device, 10, 4);
  const event cleared = q.memset(on_host, 0, 4 * sizeof(int));
  const event added = q.parallel_for(
      4, {filled, cleared}, [=, ones = shared.data()](id<1> i) { on_device[i] += ones[i] + on_host[i]; });
  q.copy(on_device, on_host, 4, added).wait();
  atomic_ref<int, memory_order::relaxed, memory_scope::system>(on_host[3]) -= 2;
  std::cout << "\nchain:";
  for (int i = 0; i < 4; ++i) std::cout << ' ' << on_host[i];
  std::cout << " timed "
            << (added.get_profiling_info<info::event_profiling::command_end>() >
                added.get_profiling_info<info::event_profiling::command_start>());
  free(on_device, q);
  free(on_host, q);
}

void tasks(queue& q) {
  std::promise<void> go;
  q.submit([&](handler& h) {
    h.host_task([ready = go.get_future()] {
      ready.wait();
      std::cout << "\nthe task waited for the host; ";
      throw std::logic_error("late");
    });
  });
  go.set_value();
  q.wait_and_throw();
}

void constants(queue& q) {
  double* const out = malloc_shared<double>(3, q);
  const auto read = [=](kernel_handler values) {
    out[0] = values.get_specialization_constant<count>();
    out[1] = values.get_specialization_constant<weight>();
  };
  event done = q.single_task(read);
  out[2] = 1;  // The kernel leaves this alone.
  done.wait();
  std::cout << "constants: " << out[0] << ' ' << out[1];
  q.submit([&](handler& h) {
     h.single_task(read);
     h.set_specialization_constant<count>(7);
   }).wait();
  std::cout << " then " << out[0] << ' ' << out[1];
  auto bundle = get_kernel_bundle<bundle_state::input>(q.get_context());
  bundle.set_specialization_constant<count>(9);
  q.submit([&](handler& h) {
     h.use_kernel_bundle(build(bundle));
     h.single_task(read);
   }).wait();
  std::cout << " from a bundle " << out[0] << '\n';
  free(out, q);
}

template <int Lanes>
struct Shaped {
  [[sycl::reqd_work_group_size(2, 8), sycl::reqd_sub_group_size(Lanes)]] void operator()(
      nd_item<2> it) const {
    if (it.get_global_linear_id() == 0) *lanes = it.get_sub_group().get_max_local_range()[0];
  }
  int* lanes;
};

void attributes(queue& q) {
  int* const lanes = malloc_shared<int>(1, q);
  const kernel shaped = get_kernel_bundle<bundle_state::executable>(q.get_context()).get_kernel<Shaped<8>>();
  const range<3> size =
      shaped.get_info<info::kernel_device_specific::compile_work_group_size>(q.get_device());
  q.parallel_for(nd_range<2>({2, 16}, {2, 8}), Shaped<8>{lanes}).wait();
  std::cout << "Shaped requires " << size[0] << " x " << size[1] << "; sub-groups of " << *lanes << '\n';
  free(lanes, q);
}

void library(queue& q) {
  float* const out = malloc_shared<float>(3, q);
  out[0] = 9;
  q.single_task([=] {
     out[1] = std::pow(2.0f, std::min(out[0], 3.0f));
     out[2] = ::mix(primes[int(out[0]) - 7], 0, 0) + sycl::mix(0.0f, 1.0f, 0.0f);
     out[0] = std::sqrt(out[0]);
     assert(out[0] == 3);
   }).wait();
  std::cout << "math: " << out[0] << ' ' << out[1] << ' ' << out[2] << " on the host " << sycl::sqrt(9.0f)
            << std::endl;
  q.parallel_for(1, [](id<1> i) { printf("printed by %d with %.1f\n", int(i), 1.5f); }).wait();
  free(out, q);
}

int main() {
  const auto on_errors = [](const exception_list& errors) {
    try {
      std::rethrow_exception(*errors.begin());
    } catch (const std::exception& error) {
      std::cout << "caught: " << error.what() << '\n';
    }
  };
  queue q(gpu_selector_v, on_errors, property::queue::enable_profiling());
  devices(q.get_device());
  memory(q);
  tasks(q);
  constants(q);
  attributes(q);
  library(q);
}
