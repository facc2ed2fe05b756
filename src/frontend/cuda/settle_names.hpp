#pragma once

#include <map>
#include <string>

namespace llvm {
class Module;
}

namespace gridsan::cuda {

using Renamings = std::map<std::string, std::string>;

/// Gives the unit's kernels and variables names that will outlast linking it into `program`: where `program`
/// has one of the same name that must stay apart, this one gets another. Returns the changes, from the names
/// that the host side knows.
Renamings settle_names(llvm::Module& unit, std::size_t number, const llvm::Module& program);

}  // namespace gridsan::cuda
