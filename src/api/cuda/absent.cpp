// The entry points for what gridsan lacks.
#include "api/cuda/call.hpp"

namespace gridsan::cuda {
namespace {

cudaError_t refuse_absent(const char* name) {
  return api_call(name, [] {
    refuse(cudaErrorNotSupported,
           {.kind = Kind::unsupported,
            .message = "gridsan does not support this call",
            .help = "the call did nothing, so work that depends on it is not checked"});
  });
}

}  // namespace

// The arguments are never read, so one signature serves for all.
#define GRIDSAN_ABSENT(name)                  \
  cudaError_t absent_##name() __asm__(#name); \
  cudaError_t absent_##name() { return refuse_absent(#name); }

extern "C" {
#include <gridsan/absent_calls.inc>
}

}  // namespace gridsan::cuda
