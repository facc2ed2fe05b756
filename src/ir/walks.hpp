// Ways through a module that several front ends and analyses take.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <vector>

namespace gridsan {

/// A snapshot, so the caller may change the function.
template <class Kind>
std::vector<Kind*> all_in(llvm::Function& function) {
  std::vector<Kind*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* const each = llvm::dyn_cast<Kind>(&instruction)) found.push_back(each);
  return found;
}

/// The direct calls, as a snapshot too.
template <class Call = llvm::CallInst>
std::vector<Call*> calls_to(llvm::Function& callee) {
  std::vector<Call*> calls;
  for (llvm::User* user : callee.users())
    if (auto* const call = llvm::dyn_cast<Call>(user);
        call != nullptr && call->getCalledFunction() == &callee)
      calls.push_back(call);
  return calls;
}

/// One step of a search for what a kernel can reach. Visits each constant, other than plain data, that
/// `holder` or its code names, with the user that names it. A function must have been loaded.
inline void for_each_named(llvm::Constant& holder,
                           llvm::function_ref<void(llvm::Constant&, llvm::User&)> visit) {
  const auto visit_operands = [&](llvm::User& user) {
    for (llvm::Value* operand : user.operands())
      if (llvm::isa<llvm::Constant>(operand) && !llvm::isa<llvm::ConstantData>(operand))
        visit(*llvm::cast<llvm::Constant>(operand), user);
  };
  visit_operands(holder);
  if (auto* const function = llvm::dyn_cast<llvm::Function>(&holder))
    for (llvm::Instruction& instruction : llvm::instructions(*function)) visit_operands(instruction);
}

}  // namespace gridsan
