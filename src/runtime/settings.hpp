#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "findings/kind.hpp"

namespace gridsan {

/// The launches whose findings count. The others still run, as the program needs their results.
struct LaunchFilter {
  std::vector<std::string> kernels;  ///< Patterns for names; none stands for all.
  std::vector<std::string> excluded_kernels;
  std::uint64_t skip = 0;   ///< So many of the first launches of those kernels are left out,
  std::uint64_t count = 0;  ///< and those after so many more; 0 for no end.

  bool operator==(const LaunchFilter&) const = default;
};

/// The options that reach the process which runs the kernels.
struct Settings {
  std::string device;            ///< A profile's name or path; empty for the API's default.
  std::string device_overrides;  ///< Lines of a profile's file, which replace its own.
  std::string build_options;     ///< Added to those of each build of kernels that the program asks for.
  CheckSet checks;
  double timeout_seconds = 60;  ///< 0 for none.
  unsigned workers = 0;         ///< 0 for one on each core.
  std::string journal;          ///< Where findings go; empty where there is no `gridsan run` to read them.
  LaunchFilter filter;
  std::vector<std::string> suppression_files;
  std::optional<Severity> stop_at;  ///< The first finding this grave, if not suppressed, ends the run.
  bool breaks = false;              ///< Each new finding stops in the debugger, if one is attached.

  bool operator==(const Settings&) const = default;
};

/// The environment variables that hand `settings` to another process.
std::map<std::string, std::string> to_environment(const Settings& settings);

/// A variable that is unset or empty keeps its default. Where no `gridsan run` has set them, the default is
/// what `gridsan.toml` and GRIDSAN_OPTIONS give for the option of its name. Throws InputError.
Settings settings_from_environment();

/// These throw InputError.
double parse_timeout(std::string_view text);
unsigned parse_workers(std::string_view text);

}  // namespace gridsan
