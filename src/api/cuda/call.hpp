// Every entry point runs inside `api_call`, which also keeps CUDA's last error and its sticky one.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <string>
#include <string_view>

#include "api/common/boundary.hpp"
#include "api/common/globals.hpp"
#include "api/common/pointers.hpp"

namespace gridsan::cuda {

/// Throws ProfileError if the chosen device has no CUDA.
Device& simulator();

/// `name` must be a literal. Once an error is sticky, every call returns it. The call is still carried out,
/// so that later defects are found in the same run.
cudaError_t api_call(const char* name, const std::function<void()>& body,
                     const LazyLocation& caller = {}) noexcept;

/// Reports a misuse without ending the call. `code` is what the call is going to return.
void report(const Misuse& misuse, cudaError_t code = cudaSuccess);

/// A kernel has done something that may stop a device. The program learns of it when it next waits.
void note_fault(Kind kind);
void surface_fault();
cudaError_t sticky_error();

/// From here on, this thread runs stream callbacks, which must not call the API.
void forbid_calls_on_this_thread();

/// `message` says what gridsan lacks.
[[noreturn]] void refuse_unsupported(std::string message);

/// Refuses a pointer that the host cannot follow. `what` is a phrase for the message.
void require_host_pointer(const void* pointer, std::string_view what);

template <class T>
const T& take(const T* in, std::string_view what) {
  require_host_pointer(in, what);
  return *in;
}

template <class T>
T& result(T* out) {
  require_host_pointer(static_cast<const void*>(out), "the pointer for the result");
  return *out;
}

void require_flags(unsigned flags, unsigned known);

/// There is one device.
void require_device(int device);

}  // namespace gridsan::cuda
