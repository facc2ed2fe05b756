// What debug information tells of a type. As there, null stands for `void`.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include <string>

#include "abi/signature.hpp"

namespace gridsan::cuda {

/// `const float *`
std::string spelling_of(const llvm::DIType* type);

/// For a pointer or a reference.
const llvm::DIType* pointee_of(const llvm::DIType* type);

bool is_const(const llvm::DIType* type);

/// A run of bit-fields counts as its bytes.
ValueLayout layout_of(const llvm::DIType* type);

}  // namespace gridsan::cuda
