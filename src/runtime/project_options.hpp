// Options that are not on a command line.
#pragma once

#include <string>
#include <vector>

#include "support/words.hpp"

namespace gridsan {

/// Some words of a command line, and where they were written.
struct ProjectOptions {
  Words words;
  std::string origin;
};

/// Those of each key of `gridsan.toml`, and then those of GRIDSAN_OPTIONS. Throws InputError.
std::vector<ProjectOptions> read_project_options();

}  // namespace gridsan
