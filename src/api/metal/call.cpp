#include "api/metal/call.hpp"

#include <atomic>
#include <utility>

#include "api/common/boundary.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::metal {
namespace {

std::atomic<bool> gaps = false;

void explain_code(Finding& finding, int) { finding.label = "gridsan skips this call"; }

constexpr ApiBoundary boundary{
    .device = simulator, .explain_code = explain_code, .out_of_memory = refused, .own_failure = refused};

}  // namespace

Device& simulator() {
  static Device& device = device_of_built_program(metal_rules);
  return device;
}

void guarded_call(const char* name, const std::function<void()>& body, const LazyLocation& caller) noexcept {
  boundary.run(name, body, caller);
}

const char* call_name() { return std::to_address(current_call().begin()); }

void refuse_nil(Misuse misuse) {
  if (has_gaps()) decline(refused);
  refuse(refused, std::move(misuse));
}

void refuse_unsupported(const std::string& what, std::string help) {
  report_unsupported(what, std::move(help));
  decline(refused);
}

void report(const Misuse& misuse) { boundary.report(misuse, current_call(), 0, host_caller()); }

void warn(const std::string& message, std::string help) {
  simulator().report({.kind = Kind::api_misuse,
                      .severity = Severity::warning,
                      .message = message,
                      .location = host_caller()(),
                      .help = std::move(help)});
}

void report_unsupported(const std::string& what, std::string help) {
  gaps = true;
  simulator().report({.kind = Kind::unsupported,
                      .message = fmt::format("gridsan does not support {}", what),
                      .location = host_caller()(),
                      .help = std::move(help),
                      .identity = what});
}

bool has_gaps() { return gaps; }

}  // namespace gridsan::metal
