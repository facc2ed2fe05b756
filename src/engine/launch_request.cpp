#include "engine/launch_request.hpp"

#include <fmt/format.h>

#include <new>

namespace gridsan {

Finding describe_failure(const LaunchRequest& request) {
  std::string reason;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    reason = "this machine has too little memory to check it";
  } catch (const std::exception& error) {
    reason = error.what();
  }
  Finding finding{
      .kind = Kind::unsupported,
      .message = fmt::format("kernel `{}` was not run to its end: {}", request.signature.name, reason),
      .location = request.locate(request.signature.position),
      .kernel = request.signature.name};
  finding.relate(request.caller, "launched here");
  return finding;
}

}  // namespace gridsan
