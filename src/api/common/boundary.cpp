#include "api/common/boundary.hpp"

#include <cstdio>
#include <new>
#include <utility>

#include "report/process_sink.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan {
namespace {

const char*& call_in_progress() {
  thread_local const char* name = "";
  return name;
}

int run_reporting(const ApiBoundary& api, const std::function<void()>& body, const LazyLocation& caller) {
  try {
    body();
    return 0;
  } catch (const ApiError& error) {
    if (error.misuse())
      api.report(*error.misuse(), current_call(), error.code(), caller ? caller : host_caller());
    return error.code();
  } catch (const std::bad_alloc&) {
    return api.out_of_memory;
  } catch (const std::exception& error) {
    api.report({.kind = Kind::unsupported,
                .message = fmt::format("gridsan failed: {}", error.what()),
                .help = "this is a limit or a defect of gridsan"},
               current_call(), api.own_failure, caller ? caller : host_caller());
    return api.own_failure;
  }
}

}  // namespace

int ApiBoundary::run(const char* name, const std::function<void()>& body,
                     const LazyLocation& caller) const noexcept {
  const char* const outer = std::exchange(call_in_progress(), name);  // A callback may call the API.
  int code = own_failure;
  try {
    code = run_reporting(*this, body, caller);
  } catch (const std::exception& error) {
    // There is no device to report through: its profile is bad.
    for (const char* part : {"gridsan: ", error.what(), "\n"}) std::fputs(part, stderr);
  }
  call_in_progress() = outer;
  return code;
}

void ApiBoundary::report(const Misuse& misuse, std::string_view call, int code,
                         const LazyLocation& caller) const {
  if (!device().checks(misuse.kind)) return;
  if (call.ends_with(':')) call.remove_suffix(1);  // A selector's own.
  Finding finding{.kind = misuse.kind,
                  .message = fmt::format("{}: {}", call, misuse.message),
                  .location = caller(),
                  .help = misuse.help,
                  .kernel = misuse.kernel};
  if (code != 0) explain_code(finding, code);
  for (const Mention& mention : misuse.mentions) finding.relate(mention.place, mention.what);

  // A line in a wrapper can make several mistakes, and one in a loop makes one with many numbers.
  const Location place = finding.location.value_or(Location{});
  std::string wording = finding.message;
  std::erase_if(wording, [](char letter) { return letter >= '0' && letter <= '9'; });
  finding.identity = fmt::format("{}:{} {}", place.file, place.line, wording);
  device().report(std::move(finding));
}

Device& device_of_built_program(const ApiRules& api) {
  let_findings_set_exit_status();
  return process_device(api);
}

std::string_view current_call() { return call_in_progress(); }

}  // namespace gridsan
