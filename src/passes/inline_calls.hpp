#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Inlines every call but those of intrinsics and pure builtins, so that two calls of one function are two
/// sites, and every pointer can be followed to its object.
/// Leaves: recursive calls as they are.
/// Throws std::runtime_error if the result would be too large to compile in good time.
void inline_calls(llvm::Function& step);

/// Inlines the pure builtins that are cheaper than a call. Run it once the checks are in.
void inline_small_builtins(llvm::Function& step);

}  // namespace gridsan
