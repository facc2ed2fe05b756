#include "frontend/sycl/marks.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <string>

#include "frontend/common/compiler_lists.hpp"

namespace gridsan::sycl {
namespace {

std::string spell_operands(const llvm::GlobalVariable* holder) {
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
  for (const Annotation& each : annotations_in(module))
    if (auto* const function = llvm::dyn_cast<llvm::Function>(each.subject))
      function->addFnAttr(each.text, spell_operands(each.operands));
  // A module that is still being read must keep its globals.
  if (llvm::GlobalVariable* const list = module.getNamedGlobal(annotation_list))
    list->setInitializer(llvm::Constant::getNullValue(list->getValueType()));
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
