#pragma once

namespace llvm {
class Module;
}

namespace gridsan::metal {

/// Takes out of Clang's IR what the rewriter put there, and gives it Metal's meaning where C++ has none.
/// Leaves: no annotations; shifts that use only the low bits of their counts; and each function that the
///   program defines internal, so that it cannot take the place of a builtin.
void normalize(llvm::Module& module);

}  // namespace gridsan::metal
