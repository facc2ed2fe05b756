// What the command line asks for.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/nvcc_flags.hpp"
#include "cli/sim_file.hpp"
#include "cli/sweep.hpp"
#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"
#include "runtime/settings.hpp"

namespace gridsan {

/// The options of every command that checks.
struct CheckOptions {
  Settings settings;
  Sweep sweep;
  std::optional<std::string> json_path;
  std::optional<std::string> log_path;
  Words oclgrind_words;  ///< The flags that gave the settings' overrides and build options.
  std::optional<CudaHeaders> cuda_headers;
  bool warnings_are_errors = false;
};

/// Throws InputError.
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

/// The answer to `--help` or `--version`.
struct Notice {
  std::string text;
};

using Request = std::variant<LaunchOptions, RunOptions, CcOptions, DevicesOptions, Notice>;

/// `words` leaves out the program's name. Throws InputError.
Request parse_command_line(Words words);

}  // namespace gridsan
