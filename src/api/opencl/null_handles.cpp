#include "api/opencl/null_handles.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "api/opencl/error.hpp"

namespace gridsan::opencl {
namespace {

struct Creator {
  std::string_view prefix;  ///< Of the entry points' names.
  cl_int invalid;           ///< That of the HandleType that they create.
};

constexpr std::array creators{
    Creator{"clCreateContext", CL_INVALID_CONTEXT},
    Creator{"clCreateCommandQueue", CL_INVALID_COMMAND_QUEUE},
    Creator{"clCreateBuffer", CL_INVALID_MEM_OBJECT},
    Creator{"clCreateSubBuffer", CL_INVALID_MEM_OBJECT},
    Creator{"clCreateImage", CL_INVALID_MEM_OBJECT},
    Creator{"clCreateSampler", CL_INVALID_SAMPLER},
    Creator{"clCreateProgram", CL_INVALID_PROGRAM},
    Creator{"clCreateKernel", CL_INVALID_KERNEL},
    Creator{"clCloneKernel", CL_INVALID_KERNEL},
    Creator{"clCreateUserEvent", CL_INVALID_EVENT},
};

struct FailedCreations {
  /// By `HandleType::invalid`. A creation can fail with no finding, as for lack of memory.
  std::map<cl_int, bool> has_finding;
};

/// Ends a call that was given the null of a creation whose failure has its finding.
class KnownNull : public ApiError {
 public:
  explicit KnownNull(cl_int code) : ApiError(code, std::nullopt) {}
};

void note_failure(std::string_view name, bool has_finding) {
  const auto* const creator =
      std::ranges::find_if(creators, [&](const Creator& each) { return name.starts_with(each.prefix); });
  if (creator != creators.end()) lock_global<FailedCreations>()->has_finding[creator->invalid] = has_finding;
}

}  // namespace

void run_noting_failed_creation(std::string_view name, const std::function<void()>& body) {
  try {
    body();
  } catch (const KnownNull&) {
    note_failure(name, true);
    throw;
  } catch (const ApiError& error) {
    note_failure(name, error.misuse().has_value());
    throw;
  } catch (const std::bad_alloc&) {
    note_failure(name, false);
    throw;
  }
}

void refuse_null_handle(const HandleType& type, std::string_view argument, cl_int code) {
  const auto failed = lock_global<FailedCreations>();
  const auto found = failed->has_finding.find(type.invalid);
  if (found != failed->has_finding.end() && std::exchange(found->second, true)) throw KnownNull(code);
  refuse(code, {.message = quote(argument) + " is null"});
}

}  // namespace gridsan::opencl
