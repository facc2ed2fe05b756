// What the command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"
#include "runtime/settings.hpp"
#include "toolchain/nvcc_flags.hpp"
#include "values/sim_file.hpp"
#include "values/sweep.hpp"

namespace gridsan {

class OptionTable;

/// Where the report goes, and what makes of it an exit status.
struct ReportOptions {
  std::optional<std::string> json_path;
  std::optional<std::string> sarif_path;
  std::optional<std::string> junit_path;
  std::optional<std::string> html_path;
  std::optional<std::string> log_path;
  std::optional<std::string> new_suppressions_path;
  std::uint64_t print_limit = 0;    ///< Of findings in the text; 0 for none.
  std::optional<int> error_status;  ///< In place of 1.
  bool requires_launch = false;
};

/// The options of every command that checks.
struct CheckOptions {
  Settings settings;
  bool all_devices = false;  ///< Then `settings.device` is empty.
  Sweep sweep;
  Shard shard;
  ReportOptions report;
  Words oclgrind_words;  ///< The flags that gave the settings' overrides and build options.
  std::optional<CudaHeaders> cuda_headers;
  bool warnings_are_errors = false;
  bool stops_at_first_error = false;
  /// Only `run` and `launch` heed these, and pass them on in `settings.breaks`.
  bool breaks = false;
  bool starts_gdb = false;
};

/// With the limits and hazards of that API. Throws InputError, also if the device lacks it.
DeviceProfile chosen_profile(const CheckOptions& options, const ApiRules& api);

/// Sizes and values stay text, as they may depend on the sweep.
struct LaunchOptions {
  CheckOptions check;
  std::string file;
  std::optional<SimFile> sim;  ///< If there is one, it gives the arguments, and `file` is its program.
  Words build_words;  ///< `-DX`, `-Ipath`, `-cl-…`, or `--build-options` and its text; in their order.
  std::optional<std::string> kernel;
  std::optional<std::string> threads;
  std::optional<std::string> groups;
  std::optional<std::string> group_size;
  std::optional<std::string> shared_bytes;
  Words arguments;  ///< `NAME=VALUE`
  Words constants;  ///< Likewise.
  Words prints;
  Words saves;  ///< `NAME=FILE`
};

struct RunOptions {
  CheckOptions check;
  Words sources;  ///< Empty if `program` starts with an existing one.
  Words compile_flags;
  Words link_flags;
  Words program;  ///< What follows `--`.
};

struct DevicesOptions {
  std::optional<std::string> device;
};

// A command `declare`s its options before the line is parsed, and `complete`s them with the other words.
// These throw InputError.
void declare(OptionTable& table, LaunchOptions& options);
void declare(OptionTable& table, RunOptions& options);
void declare(OptionTable& table, DevicesOptions& options);
void complete(const OptionTable& table, LaunchOptions& options);
void complete(const OptionTable& table, RunOptions& options);
void complete(const OptionTable& table, DevicesOptions& options);

// The sets of options that commands share.
void declare_check_options(OptionTable& table, CheckOptions& options);
void declare_report_options(OptionTable& table, CheckOptions& options);  ///< A part of those.
void declare_sweep_options(OptionTable& table, CheckOptions& options);
void declare_preprocessor_options(OptionTable& table, Words& into);
/// With all of the above. Only here is `--device all` taken.
void declare_launch_options(OptionTable& table, LaunchOptions& options);

}  // namespace gridsan
