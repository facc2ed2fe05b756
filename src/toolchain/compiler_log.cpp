#include "toolchain/compiler_log.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "frontend/common/guarded_end.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

std::string why_it_failed(const std::string& log) {
  const auto mentions = [&](std::string_view words) { return log.find(words) != std::string::npos; };
  if (mentions("LLVM ERROR: out of memory")) return failure_of_compiler(GuardedEnd::no_resources);
  if (log.empty() || mentions("PLEASE submit a bug report") || mentions("failed due to signal"))
    return failure_of_compiler(GuardedEnd::crashed);
  return log;
}

}  // namespace

void conclude_compile(bool has_succeeded, const std::string& log, const std::string& source,
                      const std::string& advice) {
  write_all(STDERR_FILENO, has_succeeded ? log : why_it_failed(log));
  if (!has_succeeded) throw InputError(fmt::format("`{}` does not compile{}", source, advice));
}

}  // namespace gridsan
