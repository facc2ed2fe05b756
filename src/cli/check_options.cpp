// The options that the commands share.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "cli/check_options.hpp"
#include "cli/oclgrind_flags.hpp"
#include "cli/option_table.hpp"
#include "cli/subgroup_size.hpp"
#include "findings/checks.hpp"
#include "findings/name_patterns.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "values/expression.hpp"

namespace gridsan {
namespace {

std::uint64_t parse_count(std::string_view text) {
  const std::vector<std::uint64_t> numbers = evaluate_sizes(text, {});
  if (numbers.size() != 1) throw InputError(fmt::format("`{}` is not a whole number of 0 or more", text));
  return numbers.front();
}

void declare_count(OptionTable& table, const std::string& name, const char* help, std::uint64_t& into) {
  table.single(name, "N", help, [&into](const std::string& text) { into = parse_count(text); });
}

void declare_device(OptionTable& table, CheckOptions& options, bool takes_all) {
  table.single("--device", "NAME",
               takes_all ? "A profile from `gridsan devices`, the path of one, or `all`"
                         : "A profile from `gridsan devices`, or the path of one",
               [&options, takes_all](const std::string& name) {
                 options.all_devices = name == "all";
                 if (options.all_devices && !takes_all)
                   throw InputError("only `gridsan launch` and `gridsan explain` take `all`");
                 if (options.all_devices) return;
                 load_profile(name);
                 options.settings.device = name;
               });
  table.single(subgroup_size_option, "N", "Lanes in a subgroup, in place of the profile's",
               [&options](const std::string& text) { choose_subgroup_size(parse_count(text), options); });
}

/// The checks that stand for a tool of compute-sanitizer.
std::string_view checks_of_tool(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> tools{{
      {"memcheck", "out-of-bounds,use-after-free,invalid-access,misaligned-access,api-misuse"},
      {"racecheck", "data-race"},
      {"initcheck", "uninitialized"},
      {"synccheck", "barrier-divergence,subgroup-misuse"},
  }};
  for (const auto& [tool, checks] : tools)
    if (tool == name) return checks;
  throw InputError(fmt::format("`{}` is none of memcheck, racecheck, initcheck and synccheck", name));
}

/// These three make one list, in the order in which they are declared.
void declare_checks(OptionTable& table, CheckSet& checks) {
  const auto extend = [&checks, list = std::make_shared<std::string>()](std::string_view more) {
    *list += fmt::format("{}{}", list->empty() ? "" : ",", more);
    checks = parse_checks(*list);
  };
  table.hidden("--tool", true, [extend](const std::string& name) { extend(checks_of_tool(name)); });
  table.hidden("--leak-check", true, [extend](const std::string& mode) {
    if (mode != "full" && mode != "no")
      throw InputError(fmt::format("`{}` is neither `full` nor `no`", mode));
    if (mode == "full") extend("+leak");
  });
  table.comma_list("--checks", "LIST", "Such as -data-race, +leak or none", extend);
}

void declare_filter(OptionTable& table, LaunchFilter& filter) {
  const auto declare_patterns = [&](const char* name, const char* help, Words& into) {
    table.repeatable(name, "PATTERN", help, [&into](const std::string& pattern) {
      check_kernel_pattern(pattern);
      into.push_back(pattern);
    });
  };
  declare_patterns("--kernel-name", "Report only on kernels that match", filter.kernels);
  declare_patterns("--kernel-name-exclude", "Report nothing on kernels that match", filter.excluded_kernels);
  declare_count(table, "--launch-skip", "Report nothing on a process's first N launches", filter.skip);
  declare_count(table, "--launch-count", "Report only on the next N", filter.count);
}

}  // namespace

void declare_check_options(OptionTable& table, CheckOptions& options, bool takes_all_devices) {
  Settings& settings = options.settings;
  declare_device(table, options, takes_all_devices);
  declare_checks(table, settings.checks);
  table.single("--timeout", "SECONDS", "A group that runs longer is a hang; default 60, 0 for none",
               [&](const std::string& text) { settings.timeout_seconds = parse_timeout(text); });
  table.single("--threads-on-host,--num-threads", "N", "Worker threads; default all cores",
               [&](const std::string& text) { settings.workers = parse_workers(text); });
  table.single("--cuda-headers", "auto|own|toolkit", "gridsan's, or those of an installed CUDA toolkit",
               [&](const std::string& name) { options.cuda_headers = parse_cuda_headers(name); });
  declare_filter(table, settings.filter);
  table.flag("--stop-at-first-error", "End the program, and the sweep, at the first error",
             options.stops_at_first_error);
  table.flag("--break", "For run and launch: stop in an attached debugger at each finding", options.breaks);
  table.flag("--gdb", "The same, and start gdb for that", options.starts_gdb);
  declare_report_options(table, options);
  for (const OclgrindFlag& flag : oclgrind_flags()) {
    table.hidden(std::string(flag.names), flag.takes_value,
                 [&](const std::string& value) { apply_flag(flag, value, options); });
  }
}

void declare_check_options(OptionTable& table, CheckOptions& options) {
  declare_check_options(table, options, /*takes_all_devices=*/false);
}

void declare_report_options(OptionTable& table, CheckOptions& options) {
  ReportOptions& report = options.report;
  table.text("--json", "FILE", "Also write the report there", report.json_path);
  table.text("--html", "FILE", "The same, as a page with pictures", report.html_path);
  table.text("--sarif", "FILE", "The same, as SARIF 2.1.0", report.sarif_path);
  table.text("--junit", "FILE", "The same, as JUnit XML", report.junit_path);
  table.text("--log,--log-file", "FILE", "The same, as text", report.log_path);
  declare_count(table, "--print-limit,--max-errors", "Show only the first N findings in the text",
                report.print_limit);
  table.list("--suppressions", "FILE", "Findings that match are only counted",
             options.settings.suppression_files);
  table.text("--gen-suppressions", "FILE", "Write suppressions for what is found",
             report.new_suppressions_path);
  table.flag("--werror", "Warnings become errors", options.warnings_are_errors);
  table.flag("--require-launch", "Exit with 3 if no kernel was launched", report.requires_launch);
  table.single("--error-exitcode", "N", "The exit status for errors, in place of 1",
               [&report](const std::string& text) {
                 const std::optional<std::uint8_t> status = parse_number<std::uint8_t>(text);
                 if (!status) throw InputError(fmt::format("`{}` is not an exit status from 0 to 255", text));
                 report.error_status = *status;
               });
}

void declare_sweep_options(OptionTable& table, CheckOptions& options) {
  table.repeatable("--sweep", "NAME=FROM..TO[:STEP]", "Repeat for each value; also NAME=A,B,C",
                   [&](const std::string& text) { options.sweep.add(text); });
  table.single("--shard", "K/N", "Run only the K-th of N parts of the sweep",
               [&](const std::string& text) { options.shard = parse_shard(text); });
}

}  // namespace gridsan
