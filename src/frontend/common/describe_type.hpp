// Clang's declarations and types in the terms of a kernel's signature.
#pragma once

#include <clang/AST/Type.h>

#include <cstdint>

#include "abi/signature.hpp"

namespace gridsan {

SourcePosition position_of(const clang::SourceManager& manager, clang::SourceLocation location);
SourcePosition position_of(const clang::Decl& declaration);

std::uint32_t bytes_in(const clang::ASTContext& context, clang::QualType type);

/// A class's bases come before its fields.
ValueLayout layout_of(const clang::ASTContext& context, clang::QualType type);

}  // namespace gridsan
