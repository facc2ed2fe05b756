#include "api/opencl/call.hpp"

#include "api/opencl/error_callback.hpp"
#include "api/opencl/null_handles.hpp"
#include "api/opencl/platform.hpp"

namespace gridsan::opencl {
namespace {

constexpr ApiBoundary boundary{.device = simulator,
                               .explain_code = explain_code,
                               .out_of_memory = CL_OUT_OF_HOST_MEMORY,
                               .own_failure = CL_OUT_OF_RESOURCES};

}  // namespace

cl_int api_call(const char* name, const std::function<void()>& body) noexcept {
  return boundary.run(name,
                      [&] { run_telling_context(name, [&] { run_noting_failed_creation(name, body); }); });
}

void report(const Misuse& misuse, std::string_view call, const LazyLocation& caller) {
  boundary.report(misuse, call, CL_SUCCESS, caller);
}

}  // namespace gridsan::opencl
