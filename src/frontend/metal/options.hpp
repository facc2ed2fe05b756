#pragma once

#include <span>
#include <string>
#include <vector>

namespace gridsan::metal {

struct Options {
  unsigned version = 310;  ///< As in `__METAL_VERSION__`.
  std::vector<std::string> clang_arguments;
};

/// Reads the options of Apple's compiler. Throws InputError.
Options parse_options(std::span<const std::string> words);

}  // namespace gridsan::metal
