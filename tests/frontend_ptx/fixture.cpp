#include "fixture.hpp"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

#include "frontend/ptx/translate.hpp"

namespace gridsan::ptx {
namespace {

std::string with_llvm_operands(std::string text) {
  for (std::size_t index = 1; index < text.size(); ++index)
    if (text[index - 1] == '%' && llvm::isDigit(text[index])) text[index - 1] = '$';
  return text;
}

/// For a local, what it holds.
using Values = llvm::DenseMap<llvm::Value*, llvm::Constant*>;

/// Runs from `block` on, by folding constants. Gives null where that fails.
llvm::Constant* evaluate(llvm::BasicBlock& block, Values& values) {
  for (llvm::Instruction& instruction : block) {
    llvm::SmallVector<llvm::Constant*> operands;
    for (llvm::Value* operand : instruction.operands())
      operands.push_back(llvm::isa<llvm::Constant>(operand) ? llvm::cast<llvm::Constant>(operand)
                                                            : values.lookup(operand));
    if (llvm::isa<llvm::ReturnInst>(instruction)) return operands[0];
    if (auto* const branch = llvm::dyn_cast<llvm::BranchInst>(&instruction))
      return evaluate(*branch->getSuccessor(branch->isConditional() && operands[0]->isNullValue() ? 1 : 0),
                      values);
    if (auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      values[local] = llvm::PoisonValue::get(local->getAllocatedType());
    else if (llvm::isa<llvm::StoreInst>(instruction))
      values[instruction.getOperand(1)] = operands[0];
    else if (llvm::isa<llvm::LoadInst>(instruction))
      values[&instruction] = operands[0];
    else
      values[&instruction] = llvm::ConstantFoldInstOperands(&instruction, operands, block.getDataLayout());
    if (!instruction.getType()->isVoidTy() && values[&instruction] == nullptr) break;
  }
  return nullptr;
}

/// A function that passes its parameters to one statement, translated. An `n` operand is 8.
class Program {
 public:
  Program(const std::string& text, const std::string& constraints) {
    std::vector<llvm::Type*> outputs;
    std::vector<llvm::Type*> inputs;
    for (const llvm::StringRef code : llvm::split(constraints, ','))
      if (!code.empty()) (code.starts_with("=") ? outputs : inputs).push_back(type_for(code.back()));
    llvm::Type* result = outputs.size() == 1 ? outputs.front() : llvm::StructType::get(context_, outputs);
    if (outputs.empty()) result = builder_.getVoidTy();
    auto* const type = llvm::FunctionType::get(result, inputs, false);
    function_ = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, "user", module_);
    builder_.SetInsertPoint(llvm::BasicBlock::Create(context_, "", function_));
    std::vector<llvm::Value*> arguments;
    for (llvm::Argument& argument : function_->args()) arguments.push_back(&argument);
    if (constraints.ends_with('n')) arguments.back() = builder_.getInt32(8);
    llvm::Value* const call = builder_.CreateCall(
        llvm::InlineAsm::get(type, with_llvm_operands(text), constraints, true), arguments);
    builder_.CreateRet(outputs.empty() ? nullptr : call);

    translate_inline_assembly(module_);
    EXPECT_FALSE(llvm::verifyModule(module_, &llvm::errs())) << text;
  }

  std::string printed() const {
    std::string text;
    llvm::raw_string_ostream(text) << module_;
    return text;
  }

  std::optional<std::uint64_t> run(const std::vector<std::uint64_t>& inputs) {
    llvm::Function* const builtin =
        llvm::cast<llvm::CallInst>(function_->front().front()).getCalledFunction();
    if (builtin == nullptr) return std::nullopt;
    Values values;
    for (const auto [argument, input] : llvm::zip(builtin->args(), inputs))
      values[&argument] = builder_.getInt64(input);
    const auto* const result = llvm::dyn_cast_or_null<llvm::ConstantInt>(evaluate(builtin->front(), values));
    return result != nullptr ? std::optional(result->getZExtValue()) : std::nullopt;
  }

 private:
  llvm::Type* type_for(char code) {
    switch (code) {
      case 'h': return builder_.getInt16Ty();
      case 'l': return builder_.getInt64Ty();
      case 'f': return builder_.getFloatTy();
      case 'd': return builder_.getDoubleTy();
      case 'p': return builder_.getPtrTy();
      default: return builder_.getInt32Ty();
    }
  }

  llvm::LLVMContext context_;
  llvm::Module module_{"", context_};
  llvm::IRBuilder<> builder_{context_};
  llvm::Function* function_ = nullptr;
};

}  // namespace

std::string translated(const std::string& text, const std::string& constraints) {
  return Program(text, constraints).printed();
}

bool is_refused(const std::string& text, const std::string& constraints) {
  return llvm::StringRef(translated(text, constraints)).contains(" asm ");
}

std::optional<std::uint64_t> result_of(const std::string& text, const std::vector<std::uint64_t>& inputs) {
  std::string constraints = "=l";
  for (std::size_t count = inputs.size(); count > 0; --count) constraints += ",l";
  return Program(text, constraints).run(inputs);
}

}  // namespace gridsan::ptx
