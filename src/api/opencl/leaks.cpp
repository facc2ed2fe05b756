// Reports the memory that the program never gave back.
#include "api/opencl/memory.hpp"
#include "api/opencl/platform.hpp"
#include "api/opencl/svm.hpp"

namespace gridsan::opencl {
namespace {

void report_leak(const MemObject& object, std::string_view remedy) {
  if (!simulator().checks(Kind::leak)) return;
  simulator().report(
      {.kind = Kind::leak,
       .message = fmt::format("this {} of {} bytes is never freed", object.noun(), object.size()),
       .location = object.leak_site,
       .label = "created here",
       .help = std::string(remedy)});
}

/// A library's destructor runs after the program's exit handlers and static destructors, which may still
/// release objects.
[[gnu::destructor]] void report_leaks() {
  for (const auto& object : unreleased_objects(MemObject::type))
    report_leak(dynamic_cast<const MemObject&>(*object),
                "call clReleaseMemObject once for its creation, and once for each retain");
  for (const auto& allocation : unfreed_svm()) report_leak(*allocation, "call clSVMFree");
}

}  // namespace
}  // namespace gridsan::opencl
