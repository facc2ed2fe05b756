#include "api/opencl/call.hpp"

#include <cstdio>
#include <new>
#include <utility>

#include "api/opencl/platform.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

const char*& call_in_progress() {
  thread_local const char* name = "";
  return name;
}

cl_int fail(cl_int code, const std::optional<Misuse>& misuse) {
  if (misuse && simulator().checks(misuse->kind))
    simulator().report(describe(*misuse, current_call(), code, host_caller()));
  return code;
}

cl_int run_reporting(const std::function<void()>& body) {
  try {
    body();
    return CL_SUCCESS;
  } catch (const ApiError& error) {
    return fail(error.code(), error.misuse());
  } catch (const std::bad_alloc&) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception& error) {
    return fail(CL_OUT_OF_RESOURCES, Misuse{.kind = Kind::unsupported,
                                            .message = fmt::format("gridsan failed: {}", error.what()),
                                            .help = "this is a limit or a defect of gridsan"});
  }
}

}  // namespace

cl_int api_call(const char* name, const std::function<void()>& body) noexcept {
  const char* const outer = std::exchange(call_in_progress(), name);  // A callback may call the API.
  cl_int code = CL_OUT_OF_RESOURCES;
  try {
    code = run_reporting(body);
  } catch (const std::exception& error) {
    // There is no device to report through: its profile is bad.
    for (const char* part : {"gridsan: ", error.what(), "\n"}) std::fputs(part, stderr);
  }
  call_in_progress() = outer;
  return code;
}

std::string_view current_call() { return call_in_progress(); }

void report(const Misuse& misuse, std::string_view call, const LazyLocation& caller) {
  if (simulator().checks(misuse.kind)) simulator().report(describe(misuse, call, CL_SUCCESS, caller));
}

}  // namespace gridsan::opencl
