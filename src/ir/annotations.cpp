#include "ir/annotations.hpp"

#include <llvm/IR/Constants.h>

#include <array>

namespace gridsan {
namespace {

constexpr llvm::StringLiteral variable_key = "gridsan.variable";
constexpr llvm::StringLiteral cut_key = "gridsan.cut";

llvm::StringRef key_of(Tag tag) {
  static constexpr std::array<llvm::StringLiteral, 4> keys{"gridsan.source", "gridsan.may_be_unwritten",
                                                           "gridsan.watched", "gridsan.race_free"};
  return keys.at(static_cast<std::size_t>(tag));
}

llvm::StringRef key_of(Note note) { return note == Note::slot ? "gridsan.slot" : "gridsan.row_stride"; }

}  // namespace

void set_tag(llvm::Instruction& instruction, Tag tag, bool on) {
  instruction.setMetadata(key_of(tag), on ? llvm::MDNode::get(instruction.getContext(), {}) : nullptr);
}

bool has_tag(const llvm::Instruction& instruction, Tag tag) { return instruction.hasMetadata(key_of(tag)); }

void set_note(llvm::Instruction& instruction, Note note, std::uint64_t number) {
  llvm::LLVMContext& context = instruction.getContext();
  llvm::Constant* const constant = llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), number);
  instruction.setMetadata(key_of(note), llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(constant)));
}

std::optional<std::uint64_t> note_on(const llvm::Instruction& instruction, Note note) {
  const llvm::MDNode* const node = instruction.getMetadata(key_of(note));
  if (node == nullptr) return std::nullopt;
  return llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue();
}

void set_variable(llvm::Instruction& local, const llvm::DILocalVariable* variable) {
  local.setMetadata(variable_key, const_cast<llvm::DILocalVariable*>(variable));
}

const llvm::DILocalVariable* variable_of(const llvm::Instruction& local) {
  return llvm::cast_or_null<llvm::DILocalVariable>(local.getMetadata(variable_key));
}

void attach_cut(llvm::CallInst& call, const Cut& cut) {
  llvm::Value* const site = llvm::ConstantInt::get(cut.laps->getType(), cut.site);
  const llvm::OperandBundleDef bundle(cut_key.str(), std::vector{site, cut.laps});
  call.replaceAllUsesWith(llvm::CallInst::Create(&call, bundle, call.getIterator()));
  call.eraseFromParent();
}

Cut cut_of(const llvm::CallInst& call) {
  const llvm::OperandBundleUse bundle = call.getOperandBundleAt(0);
  return {static_cast<SiteId>(llvm::cast<llvm::ConstantInt>(bundle.Inputs[0])->getZExtValue()),
          bundle.Inputs[1]};
}

}  // namespace gridsan
