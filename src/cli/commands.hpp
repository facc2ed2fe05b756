// The commands. Each gives the exit status, and throws InputError if it cannot start.
#pragma once

#include <string_view>

#include "cli/options.hpp"

namespace gridsan {

/// The answer to `--help` or `--version`.
struct Notice {
  std::string text;
};

int execute(const LaunchOptions& options);
int execute(const RunOptions& options);
int execute(const CcOptions& options);
int execute(const DevicesOptions& options);
int execute(const Notice& notice);

/// Writes to standard output, after what kernels have printed. Throws InputError.
void print_output(std::string_view text);

/// Says on standard error why a command failed.
void print_failure(std::string_view message);

}  // namespace gridsan
