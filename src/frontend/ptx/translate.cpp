#include "frontend/ptx/translate.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "frontend/ptx/operation.hpp"

namespace gridsan::ptx {
namespace {

void translate_instruction(Frame& frame, const Instruction& instruction) {
  Operation op(frame, instruction);
  const auto run = [&](const Handlers& family, bool has_effects) {
    const auto found = family.find(instruction.opcode);
    if (found == family.end()) return false;
    if (has_effects) op.skip_unless_guarded();
    found->second(op);
    return true;
  };
  const bool is_known = run(memory_instructions(), true) || run(control_instructions(), true) ||
                        run(op.has_float_type() ? float_instructions() : integer_instructions(), false) ||
                        run(move_instructions(), false) || run(bit_instructions(), false) ||
                        run(comparison_instructions(), false) || run(packed_instructions(), false);
  require(is_known, "an unknown opcode");
  op.finish();
}

void translate_block(Frame& frame, const Block& block) {
  Builder& builder = frame.builder();
  frame.open_scope();
  for (const Statement& statement : block)
    if (const auto* const label = std::get_if<Label>(&statement.content)) frame.declare_label(label->name);
  for (const Statement& statement : block) {
    if (const auto* const instruction = std::get_if<Instruction>(&statement.content)) {
      translate_instruction(frame, *instruction);
    } else if (const auto* const declaration = std::get_if<Declaration>(&statement.content)) {
      for (const std::string& name : declaration->names)
        frame.declare_register(name, frame.new_local(builder.getIntNTy(declaration->type.bits())));
    } else if (const auto* const label = std::get_if<Label>(&statement.content)) {
      builder.CreateBr(frame.label(label->name));
      builder.SetInsertPoint(frame.label(label->name));
    } else {
      translate_block(frame, std::get<Block>(statement.content));
    }
  }
  frame.close_scope();
}

/// The operands of an `asm` statement. In the text, number n is the register `%n`, or a constant.
class Operands {
 public:
  Operands(Frame& frame, const llvm::CallInst& call, llvm::Function& builtin)
      : frame_(frame), result_(call.getType()) {
    unsigned argument = 0;
    for (const auto& constraint : llvm::cast<llvm::InlineAsm>(call.getCalledOperand())->ParseConstraints()) {
      require(!constraint.isIndirect && !constraint.Codes.empty(), "an operand in memory");
      if (constraint.Type == llvm::InlineAsm::isOutput) {
        outputs_.push_back(
            add_register(result_->isStructTy() ? result_->getStructElementType(outputs_.size()) : result_));
      } else if (constraint.Type == llvm::InlineAsm::isInput) {
        add_input(constraint.Codes.front(), call.getArgOperand(argument), builtin.getArg(argument));
        ++argument;
      }
    }
  }

  /// Undoes LLVM's escapes: `$n`, `${n:modifier}`, `${:uid}` and `$$`.
  std::string expand(llvm::StringRef text) const {
    std::string result;
    while (!text.empty()) {
      if (text.consume_front("$$")) {
        result += '$';
      } else if (text.consume_front("${:uid}")) {
        result += '0';
      } else if (text.consume_front("$")) {
        const bool is_braced = text.consume_front("{");
        std::size_t number = 0;
        require(!text.consumeInteger(10, number) && number < spellings_.size(), "an unknown operand");
        if (is_braced) text = text.split('}').second;
        result += spellings_[number];
      } else {
        result += text.front();
        text = text.drop_front();
      }
    }
    return result;
  }

  void return_outputs() const {
    Builder& builder = frame_.builder();
    llvm::Value* result = outputs_.empty() ? nullptr : llvm::Constant::getNullValue(result_);
    for (const auto [index, output] : llvm::enumerate(outputs_)) {
      llvm::Value* const value = builder.CreateLoad(output->getAllocatedType(), output);
      result = result_->isStructTy() ? builder.CreateInsertValue(result, value, index) : value;
    }
    builder.CreateRet(result);
  }

 private:
  static void require_register_type(const llvm::Type* type) {
    require(type->isSingleValueType() && (type->isPointerTy() || !type->isPtrOrPtrVectorTy()),
            "an operand of this type");
  }

  llvm::AllocaInst* add_register(llvm::Type* type) {
    require_register_type(type);
    llvm::AllocaInst* const storage = frame_.new_local(type);
    frame_.declare_register(spellings_.emplace_back("%" + std::to_string(spellings_.size())), storage);
    return storage;
  }

  void add_input(llvm::StringRef code, const llvm::Value* given, llvm::Value* parameter) {
    require_register_type(given->getType());
    const auto* const constant = llvm::dyn_cast<llvm::ConstantInt>(given);
    if ((code == "n" || code == "i") && constant != nullptr) {
      spellings_.push_back(llvm::toString(constant->getValue(), 10, constant->getBitWidth() > 1));
      return;
    }
    std::size_t tied = 0;
    const bool is_tied = !code.getAsInteger(10, tied) && tied < outputs_.size();
    if (is_tied) spellings_.push_back("%" + std::to_string(tied));
    llvm::AllocaInst* const storage = is_tied ? outputs_[tied] : add_register(given->getType());
    frame_.builder().CreateStore(reinterpret(frame_.builder(), parameter, storage->getAllocatedType()),
                                 storage);
  }

  Frame& frame_;
  llvm::Type* result_;
  std::vector<std::string> spellings_;
  std::vector<llvm::AllocaInst*> outputs_;
};

/// Like any builtin, the new function has no debug information, so what it does is blamed on the call.
void translate_statement(llvm::CallInst& call) {
  auto* const builtin = llvm::Function::Create(call.getFunctionType(), llvm::GlobalValue::InternalLinkage,
                                               "inline.ptx", call.getModule());
  builtin->setConvergent();
  builtin->setDoesNotThrow();
  try {
    Frame frame(*builtin);
    const Operands operands(frame, call, *builtin);
    translate_block(
        frame, parse(operands.expand(llvm::cast<llvm::InlineAsm>(call.getCalledOperand())->getAsmString())));
    operands.return_outputs();
  } catch (const Refusal&) {
    builtin->eraseFromParent();
    return;
  }
  llvm::EliminateUnreachableBlocks(*builtin);
  call.setCalledFunction(builtin);
  // They may promise that the statement touches no memory, which Clang takes on trust.
  call.setAttributes({});
}

}  // namespace

void translate_inline_assembly(llvm::Module& module) {
  std::vector<llvm::CallInst*> statements;
  for (llvm::Function& function : module)
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call != nullptr && call->isInlineAsm())
        statements.push_back(call);
  for (llvm::CallInst* statement : statements) translate_statement(*statement);
}

}  // namespace gridsan::ptx
