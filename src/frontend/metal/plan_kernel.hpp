#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>

#include "frontend/metal/kernel_plan.hpp"

namespace clang {
class FunctionDecl;
class ValueDecl;
}  // namespace clang

namespace gridsan::metal {

class ClangInstance;

struct PlanOptions {
  bool spreads_argument_buffers = false;
  llvm::function_ref<std::string(const clang::ValueDecl&)> symbol_of;
};

/// Checks a kernel's declaration by Metal's rules too. What breaks one is an error of the compiler.
KernelPlan plan_kernel(const clang::FunctionDecl& kernel, ClangInstance& compiler,
                       const PlanOptions& options);

}  // namespace gridsan::metal
