#include "frontend/sycl/shared_variables.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>

#include "ir/address_spaces.hpp"

namespace gridsan::sycl {

llvm::GlobalVariable* add_shared(llvm::Module& module, llvm::Type* type, const llvm::Twine& name) {
  return new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                  llvm::UndefValue::get(type), "work_group." + name, nullptr,
                                  llvm::GlobalValue::NotThreadLocal, address_space::shared);
}

void name_after(llvm::GlobalVariable& shared, const llvm::DILocalVariable& variable) {
  llvm::LLVMContext& context = shared.getContext();
  auto* const described = llvm::DIGlobalVariable::getDistinct(
      context, variable.getScope()->getSubprogram(), variable.getName(), "", variable.getFile(),
      variable.getLine(), variable.getType(), true, true, nullptr, nullptr, 0, nullptr);
  shared.addDebugInfo(
      llvm::DIGlobalVariableExpression::get(context, described, llvm::DIExpression::get(context, {})));
}

const llvm::DILocalVariable* variable_in(const llvm::AllocaInst& local) {
  const auto declarations = llvm::findDVRDeclares(const_cast<llvm::AllocaInst*>(&local));
  return declarations.empty() ? nullptr : declarations.front()->getVariable();
}

}  // namespace gridsan::sycl
