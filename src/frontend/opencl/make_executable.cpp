#include "frontend/opencl/make_executable.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

#include "frontend/builtins/link_builtins.hpp"
#include "frontend/opencl/image_channels.hpp"

namespace gridsan::opencl {
namespace {

void drop_unused_functions(llvm::Module& module, const llvm::StringSet<>& kernels) {
  for (bool dropped = true; dropped;) {
    dropped = false;
    // Callers tend to follow their callees, so from the back one round drops nearly all.
    for (llvm::Function& function : llvm::make_early_inc_range(llvm::reverse(module))) {
      if (!function.use_empty() || kernels.contains(function.getName())) continue;
      function.eraseFromParent();
      dropped = true;
    }
  }
}

/// The earliest line that uses a value, also through constant expressions.
const llvm::DILocation* first_use(const llvm::Value& value) {
  const llvm::DILocation* first = nullptr;
  for (const llvm::User* user : value.users()) {
    const llvm::DILocation* place = nullptr;
    if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user))
      place = instruction->getDebugLoc().get();
    else if (llvm::isa<llvm::ConstantExpr>(user))
      place = first_use(*user);
    if (place != nullptr && (first == nullptr || place->getLine() < first->getLine())) first = place;
  }
  return first;
}

std::string error_at(const llvm::DILocation* place, const std::string& message) {
  if (place == nullptr) return fmt::format("error: {}\n", message);
  return fmt::format("{}:{}:{}: error: {}\n", place->getFilename().str(), place->getLine(),
                     place->getColumn(), message);
}

/// Intrinsics are for builtins, which have no lines. Only printf is called by the program itself.
bool is_intrinsic(const llvm::GlobalObject& symbol) {
  const llvm::StringRef name = symbol.getName();
  return name.starts_with("llvm.") || name == printf_intrinsic ||
         (name.starts_with("__gridsan_") && first_use(symbol) == nullptr);
}

std::string undefined_symbols(const llvm::Module& module) {
  std::string errors;
  for (const llvm::GlobalObject& symbol : module.global_objects()) {
    if (!symbol.isDeclaration() || symbol.use_empty() || is_intrinsic(symbol)) continue;
    errors += error_at(first_use(symbol),
                       fmt::format("the {} `{}` is used here, but is defined nowhere in the program",
                                   llvm::isa<llvm::Function>(symbol) ? "function" : "variable",
                                   llvm::demangle(symbol.getName())));
  }
  return errors;
}

/// Units are joined by name alone, so one may declare a function unlike the one that defines it.
std::string mismatched_calls(const llvm::Module& module) {
  std::string errors;
  for (const llvm::Function& function : module) {
    for (const llvm::User* user : function.users()) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      if (call == nullptr || call->getCalledOperand() != &function || call->getCalledFunction() != nullptr)
        continue;
      errors += error_at(call->getDebugLoc().get(),
                         fmt::format("`{}` is called here with other types than it is defined with",
                                     llvm::demangle(function.getName())));
    }
  }
  return errors;
}

}  // namespace

bool make_executable(Unit& program, std::string& log) {
  llvm::Module& module = *program.code;
  llvm::StringSet<> kernels;
  for (KernelSignature& kernel : program.kernels) {
    const llvm::Function* code = module.getFunction(kernel.symbol);
    if (code == nullptr) {
      log += fmt::format("error: the kernel `{}` cannot be overloadable or renamed\n", kernel.name);
      return false;
    }
    infer_image_channels(*code, kernel);
    kernels.insert(kernel.symbol);
  }
  drop_unused_functions(module, kernels);
  link_builtins(module);
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    function.setLinkage(kernels.contains(function.getName()) ? llvm::GlobalValue::ExternalLinkage
                                                             : llvm::GlobalValue::InternalLinkage);
  }
  const std::string errors = undefined_symbols(module) + mismatched_calls(module);
  log += errors;
  return errors.empty();
}

}  // namespace gridsan::opencl
