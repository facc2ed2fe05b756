#include "frontend/sycl/marks.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <string>

namespace gridsan::sycl {
namespace {

std::string spell_operands(const llvm::Value& operands) {
  const auto* const holder = llvm::dyn_cast<llvm::GlobalVariable>(&operands);
  std::string text;
  if (holder == nullptr) return text;
  for (unsigned index = 0; const llvm::Constant* each = holder->getInitializer()->getAggregateElement(index);
       ++index)
    if (const auto* const number = llvm::dyn_cast<llvm::ConstantInt>(each))
      text += std::to_string(number->getZExtValue()) + " ";
  return text;
}

}  // namespace

void adopt_marks(llvm::Module& module) {
  llvm::GlobalVariable* const annotations = module.getNamedGlobal("llvm.global.annotations");
  if (annotations == nullptr) return;
  for (const llvm::Value* each : annotations->getInitializer()->operand_values()) {
    const auto& annotation = *llvm::cast<llvm::Constant>(each);
    auto* const function = llvm::dyn_cast<llvm::Function>(annotation.getOperand(0));
    llvm::StringRef name;
    if (function != nullptr && llvm::getConstantStringInfo(annotation.getOperand(1), name))
      function->addFnAttr(name, spell_operands(*annotation.getOperand(4)));
  }
  // A module that is still being read must keep its globals.
  annotations->setInitializer(llvm::Constant::getNullValue(annotations->getValueType()));
}

std::vector<std::uint64_t> numbers_of(const llvm::Function& function, llvm::StringRef mark) {
  std::vector<std::uint64_t> numbers;
  for (const llvm::StringRef word : llvm::split(function.getFnAttribute(mark).getValueAsString(), ' '))
    if (std::uint64_t number = 0; llvm::to_integer(word, number)) numbers.push_back(number);
  return numbers;
}

bool is_in_headers(const llvm::DIScope& scope) { return scope.getFilename().contains("include/sycl/sycl/"); }

void choose_side(llvm::Function& function, bool on_device) {
  const llvm::Function* const question = function.getParent()->getFunction("__gridsan_on_device");
  if (question == nullptr) return;
  bool is_asked = false;
  for (llvm::BasicBlock& block : function) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(block)) {
      const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call == nullptr || call->getCalledOperand() != question) continue;
      instruction.replaceAllUsesWith(llvm::ConstantInt::getBool(function.getContext(), on_device));
      instruction.eraseFromParent();
      is_asked = true;
    }
  }
  if (!is_asked) return;
  for (llvm::BasicBlock& block : function) llvm::ConstantFoldTerminator(&block);
  llvm::EliminateUnreachableBlocks(function);
}

}  // namespace gridsan::sycl
