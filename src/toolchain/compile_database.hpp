// Reads a compile_commands.json, as CMake and Bear write it.
#pragma once

#include <string>
#include <vector>

#include "support/words.hpp"

namespace gridsan {

struct CompileCommand {
  std::string file;
  Words build_words;  ///< The flags that bear on what the source means, as `gridsan launch` takes them.
};

/// The first command for each of `files`, or if there are none, for each file in the database. `folder` may
/// also name the database itself. Throws InputError, also for a file that it lacks.
std::vector<CompileCommand> commands_for(const std::string& folder, const Words& files);

}  // namespace gridsan
