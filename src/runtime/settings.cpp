#include "runtime/settings.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "findings/checks.hpp"
#include "support/input_error.hpp"
#include "support/shell_words.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr const char* device_variable = "GRIDSAN_DEVICE";
constexpr const char* overrides_variable = "GRIDSAN_DEVICE_OVERRIDES";
constexpr const char* build_variable = "GRIDSAN_BUILD_OPTIONS";
constexpr const char* checks_variable = "GRIDSAN_CHECKS";
constexpr const char* timeout_variable = "GRIDSAN_TIMEOUT";
constexpr const char* workers_variable = "GRIDSAN_THREADS_ON_HOST";
constexpr const char* journal_variable = "GRIDSAN_JOURNAL";
constexpr const char* kernels_variable = "GRIDSAN_KERNEL_NAME";
constexpr const char* excluded_variable = "GRIDSAN_KERNEL_NAME_EXCLUDE";
constexpr const char* skip_variable = "GRIDSAN_LAUNCH_SKIP";
constexpr const char* count_variable = "GRIDSAN_LAUNCH_COUNT";
constexpr const char* suppressions_variable = "GRIDSAN_SUPPRESSIONS";
constexpr const char* stop_variable = "GRIDSAN_STOP_AT";

/// About 30 years: it still fits a clock that counts nanoseconds.
constexpr double longest_timeout = 1e9;
constexpr unsigned most_workers = 1024;

std::string verbatim(std::string_view text) { return std::string(text); }

std::uint64_t parse_launches(std::string_view text) {
  const std::optional<std::uint64_t> launches = parse_number<std::uint64_t>(trim(text));
  if (!launches) throw InputError(fmt::format("`{}` is not a number of launches", text));
  return *launches;
}

std::optional<Severity> parse_severity(std::string_view text) {
  for (const Severity severity : {Severity::warning, Severity::error})
    if (name_of(severity) == text) return severity;
  throw InputError(fmt::format("`{}` is neither `error` nor `warning`", text));
}

template <typename Value>
void read_variable(const char* name, Value (*parse)(std::string_view), Value& value) {
  const char* const text = std::getenv(name);
  if (text == nullptr || *text == '\0') return;
  try {
    value = parse(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace

std::map<std::string, std::string> to_environment(const Settings& settings) {
  return {{device_variable, settings.device},
          {overrides_variable, settings.device_overrides},
          {build_variable, settings.build_options},
          {checks_variable, format_checks(settings.checks)},
          {timeout_variable, fmt::format("{}", settings.timeout_seconds)},
          {workers_variable, fmt::format("{}", settings.workers)},
          {journal_variable, settings.journal},
          {kernels_variable, shell_command(settings.filter.kernels)},
          {excluded_variable, shell_command(settings.filter.excluded_kernels)},
          {skip_variable, fmt::format("{}", settings.filter.skip)},
          {count_variable, fmt::format("{}", settings.filter.count)},
          {suppressions_variable, shell_command(settings.suppression_files)},
          {stop_variable, std::string(settings.stop_at ? name_of(*settings.stop_at) : "")}};
}

Settings settings_from_environment() {
  Settings settings;
  read_variable(device_variable, verbatim, settings.device);
  read_variable(overrides_variable, verbatim, settings.device_overrides);
  read_variable(build_variable, verbatim, settings.build_options);
  read_variable(checks_variable, parse_checks, settings.checks);
  read_variable(timeout_variable, parse_timeout, settings.timeout_seconds);
  read_variable(workers_variable, parse_workers, settings.workers);
  read_variable(journal_variable, verbatim, settings.journal);
  read_variable(kernels_variable, split_words, settings.filter.kernels);
  read_variable(excluded_variable, split_words, settings.filter.excluded_kernels);
  read_variable(skip_variable, parse_launches, settings.filter.skip);
  read_variable(count_variable, parse_launches, settings.filter.count);
  read_variable(suppressions_variable, split_words, settings.suppression_files);
  read_variable(stop_variable, parse_severity, settings.stop_at);
  return settings;
}

double parse_timeout(std::string_view text) {
  const std::optional<double> seconds = parse_number<double>(trim(text));
  if (!seconds || std::isnan(*seconds) || *seconds < 0 || *seconds > longest_timeout)
    throw InputError(fmt::format("`{}` is not a number of seconds, such as 2.5, or 0 for no limit", text));
  return *seconds;
}

unsigned parse_workers(std::string_view text) {
  const std::optional<unsigned> workers = parse_number<unsigned>(trim(text));
  if (!workers || *workers > most_workers) {
    throw InputError(
        fmt::format("`{}` is not a number of threads up to {}, or 0 for all cores", text, most_workers));
  }
  return *workers;
}

}  // namespace gridsan
