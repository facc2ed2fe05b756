#include "library.hpp"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "frontend/builtins/builtin_archive.hpp"
#include "ir/kernel_module.hpp"

namespace gridsan {
namespace {

constexpr std::string_view hidden_prefix = "libclc_";

bool takes_a_pointer(const llvm::Function& function) {
  return llvm::any_of(function.args(),
                      [](const auto& argument) { return argument.getType()->isPointerTy(); });
}

void hide(llvm::Function& function) {
  const std::string_view symbol = function.getName();
  const std::string_view family = family_of(symbol);
  const std::string name = std::string(hidden_prefix).append(family);
  const std::string parameters(family.end(), symbol.end());
  function.setName("_Z" + std::to_string(name.size()) + name + parameters);
}

llvm::CallInst* find_impure_call(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call == nullptr) continue;
    const llvm::Function& callee = *call->getCalledFunction();
    if (!callee.isIntrinsic() && !callee.hasFnAttribute(pure_attribute)) return call;
  }
  return nullptr;
}

void inline_impure_calls(llvm::Function& function) {
  while (llvm::CallInst* call = find_impure_call(function)) {
    const llvm::StringRef callee = call->getCalledFunction()->getName();
    llvm::InlineFunctionInfo info;
    if (!llvm::InlineFunction(*call, info, false, nullptr, /*InsertLifetime=*/false).isSuccess())
      llvm::reportFatalUsageError("the pure builtin " + function.getName() + " calls " + callee);
  }
}

/// libclc counts on what GPUs do with a float that no integer can hold: they saturate, and NaN becomes 0.
void saturate(llvm::Instruction& conversion) {
  const auto id =
      llvm::isa<llvm::FPToSIInst>(conversion) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
  llvm::IRBuilder<> builder(&conversion);
  conversion.replaceAllUsesWith(
      builder.CreateIntrinsic(conversion.getType(), id, {conversion.getOperand(0)}));
  conversion.eraseFromParent();
}

/// Any operand is allowed, so nothing may be undefined behaviour or poison on the strength of a promise.
void make_total(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    instruction.dropPoisonGeneratingFlags();
    if (llvm::isa<llvm::FPMathOperator>(instruction)) instruction.copyFastMathFlags(llvm::FastMathFlags());
    instruction.dropUnknownNonDebugMetadata();
    if (instruction.isLifetimeStartOrEnd())
      instruction.eraseFromParent();
    else if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction))
      saturate(instruction);
  }
}

/// Keeps only what the calling convention needs.
llvm::AttributeList abi_attributes(llvm::LLVMContext& context, llvm::AttributeList attributes) {
  llvm::AttributeList kept = llvm::AttributeList().addFnAttribute(context, llvm::Attribute::NoUnwind);
  for (const unsigned index : attributes.indexes()) {
    for (const auto kind : {llvm::Attribute::SExt, llvm::Attribute::ZExt, llvm::Attribute::Convergent})
      if (attributes.hasAttributeAtIndex(index, kind)) kept = kept.addAttributeAtIndex(context, index, kind);
  }
  return kept;
}

void simplify_attributes(llvm::Function& function) {
  const bool is_pure = function.hasFnAttribute(pure_attribute);
  function.setAttributes(abi_attributes(function.getContext(), function.getAttributes()));
  if (is_pure) {
    function.addFnAttr(pure_attribute);
    function.setNotConvergent();
    function.setDoesNotAccessMemory();
    function.setWillReturn();
  }
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      call->setAttributes(abi_attributes(call->getContext(), call->getAttributes()));
      call->setNotConvergent();  // The callee says so, where it is.
    }
  }
}

}  // namespace

void adopt_libclc(llvm::Module& libclc, const llvm::Module& ours) {
  for (llvm::Function& function : libclc) {
    if (function.isDeclaration()) continue;
    const llvm::Function* replacement = ours.getFunction(function.getName());
    if (takes_a_pointer(function) || (replacement != nullptr && !replacement->isDeclaration()))
      hide(function);
    else
      function.addFnAttr(pure_attribute);
  }
}

void finish_library(llvm::Module& library) {
  for (llvm::Function& function : library) {
    if (function.getSection() == llvm::StringRef(pure_attribute)) function.addFnAttr(pure_attribute);
    function.setSection("");
    if (!function.isDeclaration() && family_of(function.getName()).starts_with(hidden_prefix))
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  for (llvm::Function& function : library) {
    if (function.hasFnAttribute(pure_attribute)) {
      inline_impure_calls(function);
      make_total(function);
    }
    if (!function.isIntrinsic()) simplify_attributes(function);
  }
}

}  // namespace gridsan
