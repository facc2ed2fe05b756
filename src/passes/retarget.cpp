#include "passes/retarget.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace gridsan {

void strip_metadata(llvm::Module& module) {
  llvm::StripDebugInfo(module);
  for (llvm::NamedMDNode& node : llvm::make_early_inc_range(module.named_metadata())) node.eraseFromParent();
}

void retarget(llvm::Function& step, const llvm::TargetMachine& machine) {
  llvm::Module& module = *step.getParent();
  module.setSourceFileName("");
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  for (llvm::GlobalObject& global : module.global_objects()) {
    if (global.isDeclaration() || &global == &step) continue;
    global.setLinkage(llvm::GlobalValue::InternalLinkage);
    global.setComdat(nullptr);
  }
  for (llvm::Function& function : module)
    for (const char* attribute : {"target-cpu", "target-features", "frame-pointer"})
      function.removeFnAttr(attribute);
}

void protect_gates(llvm::Module& module, const llvm::TargetMachine& machine) {
  for (llvm::Function& function : module)
    if (function.getCallingConv() == llvm::CallingConv::PreserveAll && machine.getTargetTriple().isX86())
      function.addFnAttr("target-features", (machine.getTargetFeatureString() + ",-vzeroupper").str());
}

}  // namespace gridsan
