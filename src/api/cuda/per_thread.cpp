// The twins of the entry points that a program built with `--default-stream per-thread` calls.
#include <utility>

#include "api/cuda/stream.hpp"

namespace gridsan::cuda {
namespace {

template <auto entry_point, class... Parameters>
cudaError_t on_per_thread_stream(Parameters... arguments) {
  const bool before = std::exchange(zero_is_per_thread(), true);
  const cudaError_t code = entry_point(arguments...);
  zero_is_per_thread() = before;
  return code;
}

}  // namespace

// A template's instance cannot be given a C name, but a C name can be resolved to it.
#define GRIDSAN_PER_THREAD(name, suffix)                                      \
  decltype(&::name) resolve_##name() { return on_per_thread_stream<::name>; } \
  [[gnu::ifunc("resolve_" #name)]] decltype(::name) name##suffix;

extern "C" {
#include <gridsan/per_thread_calls.inc>
}

}  // namespace gridsan::cuda
