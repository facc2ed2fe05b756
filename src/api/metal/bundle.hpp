// What `gridsan run` has built into the program, where Xcode would have made a default library.
#pragma once

#include <string>
#include <vector>

namespace gridsan::metal {

/// The full paths of the .metal files that were named with the program's sources.
std::vector<std::string> bundled_files();

/// The options for compiling them.
std::vector<std::string> bundled_options();

}  // namespace gridsan::metal
