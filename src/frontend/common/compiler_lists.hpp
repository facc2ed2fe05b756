// The arrays, such as `llvm.used`, in which Clang leaves notes for a back end.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace llvm {
class GlobalVariable;
class Module;
class Value;
}  // namespace llvm

namespace gridsan {

inline constexpr llvm::StringLiteral annotation_list = "llvm.global.annotations";

/// An `annotate` attribute of a function or of a global variable.
struct Annotation {
  llvm::Value* subject;
  llvm::StringRef text;
  const llvm::GlobalVariable* operands;  ///< Holds them in a struct; null if there are none.
};

std::vector<Annotation> annotations_in(const llvm::Module& module);

/// They would keep alive all that they name.
void drop_compiler_lists(llvm::Module& module);

}  // namespace gridsan
