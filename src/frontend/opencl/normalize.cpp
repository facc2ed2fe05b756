#include "frontend/opencl/normalize.hpp"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include "frontend/builtins/link_builtins.hpp"

namespace gridsan::opencl {
namespace {

/// Clang emits a kernel as an entry that only calls the body, and other kernels call the body directly.
void merge_kernel_entries(llvm::Module& module) {
  std::vector<llvm::Function*> bodies;
  constexpr llvm::StringRef prefix = "__clang_ocl_kern_imp_";
  for (llvm::Function& function : module)
    if (function.getName().starts_with(prefix)) bodies.push_back(&function);
  for (llvm::Function* body : bodies) {
    const std::string name = body->getName().drop_front(prefix.size()).str();
    if (llvm::Function* entry = module.getFunction(name)) {
      entry->replaceAllUsesWith(body);
      entry->eraseFromParent();
    }
    body->setName(name);
    if (llvm::DISubprogram* description = body->getSubprogram()) description->replaceLinkageName(nullptr);
  }
}

void drop_promises(llvm::Function& function) {
  llvm::AttributeMask promises;
  for (const auto kind : {llvm::Attribute::Memory, llvm::Attribute::WillReturn, llvm::Attribute::NoRecurse,
                          llvm::Attribute::NoInline, llvm::Attribute::OptimizeNone})
    promises.addAttribute(kind);
  if (!function.isIntrinsic()) function.removeFnAttrs(promises);
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) call->removeFnAttrs(promises);
}

}  // namespace

void normalize(llvm::Module& module) {
  merge_kernel_entries(module);
  for (llvm::Function& function : module) drop_promises(function);
  if (llvm::Function* print = module.getFunction("printf"); print != nullptr && print->isDeclaration())
    print->setName(printf_intrinsic);
}

}  // namespace gridsan::opencl
