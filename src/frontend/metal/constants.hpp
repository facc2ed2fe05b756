// Function constants in the IR, and the constants that a program derives from them.
//
// To Clang a function constant is an external variable, so one that is derived from it has an initialiser
// that runs at start-up. Nothing runs then: the initialiser is folded here, once the values are known.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

#include <map>
#include <string>
#include <vector>

#include "frontend/metal/compile.hpp"
#include "frontend/metal/kernel_plan.hpp"

namespace llvm {
class Constant;
class Function;
class GlobalVariable;
class Module;
}  // namespace llvm

namespace gridsan::metal {

/// Its functions throw InputError, with a diagnostic's text.
class Constants {
 public:
  /// `declared` is by symbol.
  Constants(llvm::Module& module, const std::map<std::string, FunctionConstant>& declared);

  [[nodiscard]] std::vector<FunctionConstant> used_by(const KernelPlan& kernel) const;

  /// Needs: the builtins linked, as an initialiser may call them.
  void define(const ConstantValues& values);
  /// Gives a value to each constant that the kernel uses. One that has none becomes an unwritten local.
  /// Needs: `define`.
  void settle(const KernelPlan& kernel);

  /// Needs: `settle`. A constant that has no value is false.
  [[nodiscard]] bool is_true(const std::string& symbol) const;

 private:
  using Reached = llvm::SetVector<llvm::Constant*>;

  [[nodiscard]] Reached reach(Reached reached) const;
  [[nodiscard]] Reached reach(const KernelPlan& kernel) const;
  void derive(llvm::GlobalVariable& variable);

  llvm::Module& module_;
  const std::map<std::string, FunctionConstant>& declared_;
  llvm::DenseMap<const llvm::Constant*, llvm::Function*> initialisers_;  ///< Of the variables yet to derive.
  /// The function constants, and the variables derived so far.
  llvm::DenseMap<const llvm::Constant*, FunctionConstant> variables_;
};

}  // namespace gridsan::metal
