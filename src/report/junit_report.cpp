#include "report/junit_report.hpp"

#include <fmt/core.h>

#include <map>

#include "report/summarize.hpp"
#include "report/text_report.hpp"
#include "report/text_summary.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

std::string escape(std::string_view raw) {
  const std::string shown = printable(raw);
  std::string text;
  for (std::string_view rest = shown; !rest.empty();) {
    const Character next = first_character(rest);
    rest.remove_prefix(next.bytes);
    switch (next.code) {
      case '&': text += "&amp;"; break;
      case '<': text += "&lt;"; break;
      case '>': text += "&gt;"; break;
      case '"': text += "&quot;"; break;
      case 0xfffe:
      case 0xffff: append_utf8(text, U'\ufffd'); break;
      default: append_utf8(text, next.code);
    }
  }
  return text;
}

class Suite {
 public:
  void add(std::string name, const std::string& group, Outcome outcome, std::string_view message,
           std::string_view text) {
    // Services take cases of one name for one case.
    if (const std::size_t uses = ++names_[group + name]; uses > 1) name += fmt::format(" ({})", uses);
    std::string body = fmt::format("<system-out>{}</system-out>", escape(text));
    if (outcome == Outcome::failed || outcome == Outcome::unchecked) {
      ++(outcome == Outcome::failed ? failures_ : errors_);
      body = fmt::format(R"(<{0} message="{1}">{2}</{0}>)", outcome == Outcome::failed ? "failure" : "error",
                         escape(message), escape(text));
    }
    ++tests_;
    cases_ += fmt::format("    <testcase classname=\"{}\" name=\"{}\">\n      {}\n    </testcase>\n",
                          escape(group), escape(name), body);
  }

  [[nodiscard]] std::string text() const {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="gridsan" tests="{}" failures="{}" errors="{}">
{}  </testsuite>
</testsuites>
)",
                       tests_, failures_, errors_, cases_);
  }

 private:
  std::map<std::string, std::size_t> names_;
  std::string cases_;
  std::size_t tests_ = 0;
  std::size_t failures_ = 0;
  std::size_t errors_ = 0;
};

}  // namespace

std::string render_junit(const Report& report) {
  Suite suite;
  SourceFiles files;
  for (const Finding& finding : report.results.findings) {
    std::string name(info(finding.kind).name);
    if (finding.location) name += fmt::format(" at {}:{}", finding.location->file, finding.location->line);
    suite.add(name, finding.kernel.empty() ? "gridsan" : finding.kernel, outcome_of(finding), finding.message,
              render_finding(finding, Style{}, files));
  }
  suite.add("run", "gridsan", report.program_status == 0 ? Outcome::passed : Outcome::failed,
            fmt::format("the program ended with status {}", report.program_status),
            render_summary(report, Style{}));
  return suite.text();
}

}  // namespace gridsan
