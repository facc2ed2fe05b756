#include "runtime/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "findings/checks.hpp"
#include "runtime/project_options.hpp"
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
constexpr const char* break_variable = "GRIDSAN_BREAK";

/// An option that a variable stands for.
struct Option {
  enum class Form : std::uint8_t { flag, single, comma_list, repeatable };
  std::string_view name;
  const char* variable;
  Form form = Form::single;
};

constexpr std::array options{
    Option{"--device", device_variable},
    Option{"--checks", checks_variable, Option::Form::comma_list},
    Option{"--timeout", timeout_variable},
    Option{"--threads-on-host", workers_variable},
    Option{"--kernel-name", kernels_variable, Option::Form::repeatable},
    Option{"--kernel-name-exclude", excluded_variable, Option::Form::repeatable},
    Option{"--launch-skip", skip_variable},
    Option{"--launch-count", count_variable},
    Option{"--suppressions", suppressions_variable, Option::Form::repeatable},
    Option{"--break", break_variable, Option::Form::flag},
    Option{"--gdb", break_variable, Option::Form::flag},
};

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

bool parse_switch(std::string_view text) {
  if (text != "0" && text != "1") throw InputError(fmt::format("`{}` is neither 1 nor 0", text));
  return text == "1";
}

/// The variables of the environment, and behind them the project's options.
class Variables {
 public:
  Variables() {
    // `gridsan run` has read the options, and handed on what they and its command line come to.
    if (is_set(journal_variable)) return;
    for (const ProjectOptions& each : read_project_options()) take(each);
  }

  template <typename Value>
  void read(const char* name, Value (*parse)(std::string_view), Value& value) {
    const Text text = is_set(name) ? Text{std::getenv(name), name} : defaults_[name];
    try {
      if (!text.value.empty()) value = parse(text.value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", text.origin, error.what()));
    }
  }

 private:
  struct Text {
    std::string value;
    std::string origin;
  };

  static bool is_set(const char* name) {
    const char* const text = std::getenv(name);
    return text != nullptr && *text != '\0';
  }

  /// The other words are for the commands, which check them.
  void take(const ProjectOptions& given) {
    for (auto word = given.words.begin(); word != given.words.end(); ++word) {
      const std::size_t equals = word->find('=');
      const auto* const option = std::ranges::find(options, word->substr(0, equals), &Option::name);
      if (option == options.end()) continue;
      if (equals != std::string::npos)
        add(*option, word->substr(equals + 1), given.origin);
      else if (option->form == Option::Form::flag)
        add(*option, "1", given.origin);
      else if (word + 1 != given.words.end())
        add(*option, *++word, given.origin);
    }
  }

  void add(const Option& option, const std::string& value, const std::string& origin) {
    Text& text = defaults_[option.variable];
    text.origin = origin;
    if (option.form == Option::Form::repeatable)
      text.value += " " + shell_command(std::array{value});
    else if (option.form == Option::Form::comma_list && !text.value.empty())
      text.value += "," + value;
    else
      text.value = value;
  }

  std::map<std::string_view, Text> defaults_;
};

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
          {stop_variable, std::string(settings.stop_at ? name_of(*settings.stop_at) : "")},
          {break_variable, settings.breaks ? "1" : "0"}};
}

Settings settings_from_environment() {
  Variables variables;
  Settings settings;
  variables.read(device_variable, verbatim, settings.device);
  variables.read(overrides_variable, verbatim, settings.device_overrides);
  variables.read(build_variable, verbatim, settings.build_options);
  variables.read(checks_variable, parse_checks, settings.checks);
  variables.read(timeout_variable, parse_timeout, settings.timeout_seconds);
  variables.read(workers_variable, parse_workers, settings.workers);
  variables.read(journal_variable, verbatim, settings.journal);
  variables.read(kernels_variable, split_words, settings.filter.kernels);
  variables.read(excluded_variable, split_words, settings.filter.excluded_kernels);
  variables.read(skip_variable, parse_launches, settings.filter.skip);
  variables.read(count_variable, parse_launches, settings.filter.count);
  variables.read(suppressions_variable, split_words, settings.suppression_files);
  variables.read(stop_variable, parse_severity, settings.stop_at);
  variables.read(break_variable, parse_switch, settings.breaks);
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
