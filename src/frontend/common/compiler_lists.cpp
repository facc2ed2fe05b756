#include "frontend/common/compiler_lists.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>

namespace gridsan {

std::vector<Annotation> annotations_in(const llvm::Module& module) {
  std::vector<Annotation> all;
  const llvm::GlobalVariable* const list = module.getNamedGlobal(annotation_list);
  if (list == nullptr) return all;
  for (const llvm::Value* each : list->getInitializer()->operand_values()) {
    // The file and the line lie between the text and the operands.
    const auto& entry = *llvm::cast<llvm::Constant>(each);
    if (llvm::StringRef text; llvm::getConstantStringInfo(entry.getOperand(1), text))
      all.push_back({entry.getOperand(0)->stripPointerCasts(), text,
                     llvm::dyn_cast<llvm::GlobalVariable>(entry.getOperand(4))});
  }
  return all;
}

void drop_compiler_lists(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals()))
    if (variable.hasAppendingLinkage()) variable.eraseFromParent();
}

}  // namespace gridsan
