// nvcc's command line, as `gridsan cc` reads it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "toolchain/clang_flags.hpp"

namespace gridsan {

enum class CcGoal : std::uint8_t { link, run, archive, device_link, compile, preprocess, version, help };

struct CcOptions {
  CcGoal goal = CcGoal::link;
  BuildOptions build;
  Words inputs;        ///< Files, and the linker's flags, in their order.
  Words output_flags;  ///< Clang's, about dependencies and preprocessing.
  Words run_arguments;
  std::optional<std::string> output;
  std::optional<std::string> language;  ///< Of every source: `cu`, `c++` or `c`.
  bool is_verbose = false;
};

/// Throws InputError.
CcOptions parse_nvcc_flags(Words words);

}  // namespace gridsan
