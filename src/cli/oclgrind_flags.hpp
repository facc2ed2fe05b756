// The flags of Oclgrind that gridsan has under no name of its own, and what becomes of each.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cli/options.hpp"

namespace gridsan {

struct OclgrindFlag {
  enum class Effect : std::uint8_t {
    none,     ///< gridsan does as much anyway.
    limit,    ///< `detail` is the lines of a profile that it stands for.
    refused,  ///< `detail` says what to do instead.
  };

  std::string_view names;
  bool takes_value;
  Effect effect;
  std::string_view detail;
};

std::span<const OclgrindFlag> oclgrind_flags();

/// Throws InputError.
void apply_flag(const OclgrindFlag& flag, const std::string& value, CheckOptions& options);

/// Fills in what the options leave open from the `.sim` file that they name. Throws InputError.
void apply_sim_file(LaunchOptions& options);

}  // namespace gridsan
