// What debug information tells of a type. As there, null stands for `void`.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include <cstdint>
#include <string>
#include <vector>

#include "abi/signature.hpp"

namespace gridsan {

/// Without typedefs and qualifiers. An enumeration counts as its integer type.
const llvm::DIType* underlying(const llvm::DIType* type);

std::uint32_t bytes_in(const llvm::DIType* type);

/// Its bases and fields, but for those that are static or virtual.
std::vector<const llvm::DIDerivedType*> members_of(const llvm::DICompositeType& record);

/// `const float *`
std::string spelling_of(const llvm::DIType* type);

/// For a pointer or a reference.
const llvm::DIType* pointee_of(const llvm::DIType* type);

bool is_const(const llvm::DIType* type);

/// A run of bit-fields counts as its bytes.
ValueLayout layout_of(const llvm::DIType* type);

}  // namespace gridsan
