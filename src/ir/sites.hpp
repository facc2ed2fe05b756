// From instructions and debug information to sites.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instruction.h>

#include <string>

#include "abi/compiled_kernel.hpp"

namespace gridsan {

SourcePosition position_of(const llvm::DIVariable& variable);

/// Numbers `site`, placed at `location`, which may be empty.
SiteId add_site(KernelInfo& info, const llvm::DebugLoc& location, Site site);

/// Of a scalar or a vector.
ValueShape shape_of(llvm::Type* type, const llvm::DataLayout& layout);

/// The size of what an index into a variable of this type counts, through all its dimensions.
std::uint64_t element_bytes(llvm::Type* type, const llvm::DataLayout& layout);

/// Ends the launch where it gets to `instruction`, and deletes the rest of that block.
void halt_at(llvm::Instruction& instruction, KernelInfo& info, Site site);

/// Halts there with an `unsupported` finding that names `what`.
void refuse(llvm::Instruction& instruction, KernelInfo& info, std::string what);

}  // namespace gridsan
