#include "api/cuda/call.hpp"

#include <atomic>
#include <utility>

#include "abi/addresses.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::cuda {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
thread_local bool calls_are_forbidden = false;
std::atomic<cudaError_t> first_fault = cudaSuccess;
std::atomic<cudaError_t> surfaced_fault = cudaSuccess;

void explain_code(Finding& finding, int code) {
  finding.label = fmt::format("fails with {} ({})", cudaGetErrorName(static_cast<cudaError_t>(code)), code);
}

constexpr ApiBoundary boundary{.device = simulator,
                               .explain_code = explain_code,
                               .out_of_memory = cudaErrorMemoryAllocation,
                               .own_failure = cudaErrorUnknown};

/// A device seldom notices an access that is out of bounds or to freed memory, so those give no error.
cudaError_t code_of_fault(Kind kind) {
  switch (kind) {
    case Kind::assertion: return cudaErrorAssert;
    case Kind::hang: return cudaErrorLaunchTimeout;
    case Kind::invalid_access: return cudaErrorIllegalAddress;
    case Kind::misaligned_access: return cudaErrorMisalignedAddress;
    default: return cudaSuccess;
  }
}

cudaError_t unless_sticky(cudaError_t code) {
  const cudaError_t sticky = surfaced_fault;
  return sticky == cudaSuccess ? code : sticky;
}

}  // namespace

Device& simulator() {
  static Device& device = device_of_built_program(cuda_rules);
  if (!device.profile().cuda)
    throw ProfileError(fmt::format("`{}` does not run CUDA; choose a device such as {}",
                                   device.profile().name, cuda_rules.default_device));
  return device;
}

cudaError_t api_call(const char* name, const std::function<void()>& body,
                     const LazyLocation& caller) noexcept {
  const auto code = static_cast<cudaError_t>(boundary.run(
      name,
      [&] {
        if (calls_are_forbidden)
          refuse(cudaErrorNotPermitted,
                 {.message = "a stream's callback must not call CUDA",
                  .help = "let the callback wake another thread, which makes the call"});
        body();
      },
      caller));
  if (code != cudaSuccess && code != cudaErrorNotReady) last_error = code;
  return unless_sticky(code);
}

void report(const Misuse& misuse, cudaError_t code) {
  boundary.report(misuse, current_call(), code, host_caller());
}

void note_fault(Kind kind) {
  cudaError_t none = cudaSuccess;
  first_fault.compare_exchange_strong(none, code_of_fault(kind));
}

void surface_fault() {
  if (const cudaError_t fault = first_fault; fault != cudaSuccess) surfaced_fault = fault;
}

cudaError_t sticky_error() { return surfaced_fault; }

void forbid_calls_on_this_thread() { calls_are_forbidden = true; }

void refuse_unsupported(std::string message) {
  refuse(cudaErrorNotSupported, {.kind = Kind::unsupported, .message = std::move(message)});
}

void require_host_pointer(const void* pointer, std::string_view what) {
  require(pointer != nullptr, cudaErrorInvalidValue, "{} is null", what);
  if (addresses::is_host(address_of(pointer))) return;
  const auto object = simulator().find(address_of(pointer));
  refuse(cudaErrorInvalidValue,
         {.kind = Kind::invalid_access,
          .message = fmt::format("{} points to device memory, which the host cannot reach", what),
          .mentions = {{object ? object->created : LazyLocation{}, "allocated here"}},
          .help = "pass the address of a host variable, and copy between that and the device"});
}

void require_flags(unsigned flags, unsigned known) {
  require((flags & ~known) == 0, cudaErrorInvalidValue, "the flags {:#x} mean nothing to this call",
          flags & ~known);
}

void require_device(int device) {
  require(device == 0, cudaErrorInvalidDevice, "there is no device {}: cudaGetDeviceCount gives 1", device);
}

extern "C" {

cudaError_t cudaGetLastError() { return unless_sticky(std::exchange(last_error, cudaSuccess)); }

cudaError_t cudaPeekAtLastError() { return unless_sticky(last_error); }

}  // extern "C"

}  // namespace gridsan::cuda
