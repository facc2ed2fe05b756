// The files that debug information names. Each goes by its full path, since a program may be built in one
// folder and run in another.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace llvm {
class DIScope;
class LLVMContext;
class Module;
}  // namespace llvm

namespace gridsan {

std::string full_path(const llvm::DIScope& scope);

/// The text of each file that holds code or a variable, but for those in `system_folders`.
std::map<std::string, std::string> read_sources(const llvm::Module& module,
                                                std::span<const std::string> system_folders);

/// The blob's code, for the kernel IR's target and with each file named in full. `sources` gains their text.
/// Throws std::runtime_error.
std::unique_ptr<llvm::Module> load_blob(std::string_view blob, llvm::LLVMContext& context,
                                        std::map<std::string, std::string>& sources);

}  // namespace gridsan
