#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <span>

namespace gridsan {

/// Copies functions of one module into a new one, with the internal functions and the tables that they use.
/// Other functions are declared. Unlike llvm::CloneModule, it takes time only for what it copies.
std::unique_ptr<llvm::Module> extract(std::span<const llvm::Function* const> functions);

}  // namespace gridsan
