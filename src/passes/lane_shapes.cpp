#include "passes/lane_shapes.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>

#include "abi/wide.hpp"
#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

using llvm::Instruction;

constexpr std::int64_t longest_stride = 1 << 20;

/// A stride is kept only while all the lanes together span a small part of the type.
Stride fitting(std::int64_t stride, const llvm::Type* type) {
  if (stride == 0) return 0;
  if (!type->isIntOrPtrTy()) return varying;
  const unsigned bits = type->isPointerTy() ? 64 : type->getIntegerBitWidth();
  const bool fits = std::abs(stride) <= longest_stride && bits >= 8 &&
                    (bits >= 32 || std::abs(stride) * 2 * wide_lanes <= std::int64_t{1} << bits);
  return fits ? Stride(stride) : varying;
}

std::optional<std::int64_t> small_constant(const llvm::Value* value) {
  const auto* const constant = llvm::dyn_cast<llvm::ConstantInt>(value);
  return constant != nullptr && constant->getValue().isSignedIntN(33) ? constant->getValue().trySExtValue()
                                                                      : std::nullopt;
}

/// For a number that grows by 1, and the quotient or remainder by a multiple of the number of lanes.
Stride of_division(unsigned opcode, std::int64_t constant) {
  const bool is_multiple = constant > 0 && constant % wide_lanes == 0;
  switch (opcode) {
    case Instruction::UDiv:
    case Instruction::SDiv: return is_multiple ? Stride(0) : varying;
    case Instruction::URem:
    case Instruction::SRem: return is_multiple ? Stride(1) : varying;
    case Instruction::LShr:
    case Instruction::AShr:
      return std::cmp_greater_equal(constant, llvm::Log2_32(wide_lanes)) ? Stride(0) : varying;
    case Instruction::And:
      return std::cmp_greater_equal(constant, wide_lanes - 1) && llvm::isMask_64(constant) ? Stride(1)
                                                                                           : varying;
    default: return varying;
  }
}

/// Returns whether the entry has changed.
template <class Key>
bool merge(llvm::DenseMap<Key, Stride>& strides, Key key, Stride stride) {
  const auto [entry, is_new] = strides.try_emplace(key, stride);
  return is_new || (entry->second != stride && std::exchange(entry->second, varying).has_value());
}

}  // namespace

LaneShapes::LaneShapes(llvm::Function& function, SlotStrides& slots) : slots_(slots) {
  const llvm::DominatorTree tree(function);
  const llvm::ReversePostOrderTraversal<llvm::Function*> order(&function);
  for (llvm::BasicBlock* block : llvm::reverse(order)) {
    auto* const branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
    if (branch == nullptr || branch->isUnconditional()) continue;
    for (const unsigned successor : {0, 1})
      if (auto side = side_of(*branch, successor, tree);
          side && side->join == branch->getSuccessor(1 - successor))
        sides_.push_back(std::move(*side));
  }

  strides_[function.getArg(1)] = 1;
  const auto settle = [&] {
    for (bool changed = true; changed;) {
      changed = false;
      for (llvm::BasicBlock* block : order)
        for (Instruction& instruction : *block) changed |= visit(instruction);
    }
  };
  settle();
  // Only scalar code stores to the slots that are left.
  for (const Instruction& instruction : llvm::instructions(function))
    if (const std::optional<std::uint64_t> slot = note_on(instruction, Note::slot))
      slots.try_emplace(*slot, varying);
  settle();
  // A phi that is left has only undefined values.
  for (const Instruction& instruction : llvm::instructions(function))
    if (llvm::isa<llvm::PHINode>(instruction)) strides_.try_emplace(&instruction, 0);
  settle();
}

LaneShapes::Guess LaneShapes::known(const llvm::Value* value) const {
  if (const auto found = strides_.find(value); found != strides_.end()) return found->second;
  return llvm::isa<Instruction>(value) ? Guess() : Guess(0);
}

bool LaneShapes::has_mask(const BranchSide& side) const {
  const Guess condition = known(llvm::cast<llvm::BranchInst>(side.head->getTerminator())->getCondition());
  return condition && *condition != 0;
}

llvm::SmallVector<const BranchSide*, 4> LaneShapes::masks_over(const llvm::BasicBlock* block) const {
  llvm::SmallVector<const BranchSide*, 4> masks;
  for (const BranchSide& side : sides_)
    if (side.blocks.contains(block) && has_mask(side)) masks.push_back(&side);
  return masks;
}

const BranchSide* LaneShapes::mask_after(const llvm::BasicBlock* block) const {
  const auto found = llvm::find_if(sides_, [&](const BranchSide& side) { return side.head == block; });
  return found != sides_.end() && has_mask(*found) ? &*found : nullptr;
}

bool LaneShapes::is_hoped(const Instruction& instruction) const {
  const bool is_exact = llvm::is_contained(
      {Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::Shl}, instruction.getOpcode());
  return (llvm::isa<llvm::ZExtInst, llvm::SExtInst>(instruction) ||
          (instruction.isBinaryOp() && !is_exact)) &&
         stride(&instruction) && !is_uniform(instruction.getOperand(0));
}

bool LaneShapes::visit(Instruction& instruction) {
  if (const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    const std::optional<std::uint64_t> slot = note_on(instruction, Note::slot);
    const Guess stored = known(store->getValueOperand());
    return slot && stored && merge(slots_, *slot, *stored);
  }
  const Guess result = instruction.getType()->isVoidTy() ? Guess() : guess(instruction);
  return result && merge<const llvm::Value*>(strides_, &instruction, *result);
}

LaneShapes::Guess LaneShapes::guess(Instruction& instruction) const {
  if (const auto* const phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) return through_phi(*phi);
  if (const std::optional<std::uint64_t> stride = note_on(instruction, Note::row_stride))
    return Stride(static_cast<std::int64_t>(*stride));
  if (const std::optional<std::uint64_t> slot = note_on(instruction, Note::slot))
    return slots_.contains(*slot) ? Guess(slots_.at(*slot)) : Guess();

  const auto operands = instruction.operand_values();
  if (!llvm::all_of(operands, [&](const llvm::Value* each) { return known(each).has_value(); })) return {};
  if (llvm::all_of(operands, [&](const llvm::Value* each) { return is_uniform(each); })) return Stride(0);
  if (!llvm::all_of(operands, [&](const llvm::Value* each) { return stride(each).has_value(); }))
    return varying;
  const Stride result = through_arithmetic(instruction);
  return result ? fitting(*result, instruction.getType()) : varying;
}

LaneShapes::Guess LaneShapes::through_phi(const llvm::PHINode& phi) const {
  Guess result;
  for (const auto& [value, block] : llvm::zip(phi.incoming_values(), phi.blocks())) {
    const Guess incoming = llvm::isa<llvm::UndefValue>(value) ? Guess() : known(value);
    if (!incoming) continue;
    if (result && *result != *incoming) return varying;
    result = incoming;
    for (const BranchSide* side : masks_over(block)) {
      if (side->join != phi.getParent()) continue;
      const llvm::Value* const passed_by = phi.getIncomingValueForBlock(side->head);
      if (passed_by != value && !llvm::isa<llvm::UndefValue>(passed_by)) return varying;
    }
  }
  return result;
}

/// Every operand has a stride.
Stride LaneShapes::through_arithmetic(const Instruction& instruction) const {
  const auto of = [&](unsigned operand) { return stride(instruction.getOperand(operand)).value_or(0); };
  switch (instruction.getOpcode()) {
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::AddrSpaceCast:
    case Instruction::Freeze: return of(0);
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
      return llvm::cast<llvm::CastInst>(instruction).isNoopCast(instruction.getDataLayout()) ? Stride(of(0))
                                                                                             : varying;
    case Instruction::Add: return of(0) + of(1);
    case Instruction::Sub: return of(0) - of(1);
    case Instruction::Select: return of(0) == 0 && of(1) == of(2) ? Stride(of(1)) : varying;
    case Instruction::GetElementPtr: return through_offset(llvm::cast<llvm::GetElementPtrInst>(instruction));
    default: break;
  }
  if (!instruction.isBinaryOp()) return varying;
  const std::optional<std::int64_t> left = small_constant(instruction.getOperand(0));
  const std::optional<std::int64_t> right = small_constant(instruction.getOperand(1));
  if (instruction.getOpcode() == Instruction::Mul && left) return *left * of(1);
  if (!right) return varying;
  if (instruction.getOpcode() == Instruction::Mul) return of(0) * *right;
  if (instruction.getOpcode() == Instruction::Shl)
    return *right >= 0 && *right < 32 ? Stride(of(0) * (std::int64_t{1} << *right)) : varying;
  return of(0) == 1 ? of_division(instruction.getOpcode(), *right) : varying;
}

Stride LaneShapes::through_offset(const llvm::GetElementPtrInst& offset) const {
  std::int64_t total = stride(offset.getPointerOperand()).value_or(0);
  for (auto index = llvm::gep_type_begin(offset); index != llvm::gep_type_end(offset); ++index) {
    const std::int64_t step = stride(index.getOperand()).value_or(0);
    if (step == 0) continue;
    const std::uint64_t bytes = index.getSequentialElementStride(offset.getDataLayout());
    if (!index.getOperand()->getType()->isIntegerTy(64) || bytes > longest_stride) return varying;
    total += step * static_cast<std::int64_t>(bytes);
  }
  return total;
}

}  // namespace gridsan
