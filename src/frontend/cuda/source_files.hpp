// The files that debug information names. Each goes by its full path, since a program may be built in one
// folder and run in another.
#pragma once

#include <map>
#include <span>
#include <string>

namespace llvm {
class Module;
}

namespace gridsan::cuda {

/// The text of each file that holds code or a variable, but for those in `system_folders`.
std::map<std::string, std::string> read_sources(const llvm::Module& module,
                                                std::span<const std::string> system_folders);

void name_files_in_full(llvm::Module& module);

}  // namespace gridsan::cuda
