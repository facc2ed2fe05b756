#include "passes/mark_narrowing.hpp"

#include <llvm/IR/InstIterator.h>

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"

namespace gridsan {
namespace {

bool is_signed(const llvm::DIType* type) {
  while (const auto* const derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type))
    type = derived->getBaseType();
  const auto* const basic = llvm::dyn_cast_or_null<llvm::DIBasicType>(type);
  return basic != nullptr && basic->getSignedness() == llvm::DIBasicType::Signedness::Signed;
}

/// Clang gives an implicit conversion the position of its operand.
bool is_implicit(const llvm::TruncInst& cast) {
  const auto* const operand = llvm::dyn_cast<llvm::Instruction>(cast.getOperand(0));
  return operand != nullptr && operand->getDebugLoc() == cast.getDebugLoc();
}

enum class Quantity : std::uint8_t { other, size, id };

/// An id is one that the launch gives, or a sum of such, each scaled only by sizes that the launch gives.
Quantity classify(const llvm::Value* value, int depth = 0) {
  if (intrinsic_of(value) == Intrinsic::query) {
    const auto what = operand_or(*llvm::cast<llvm::CallInst>(value), 0, gridsan_query_dimensions);
    const bool is_id = what == gridsan_query_global_id || what == gridsan_query_local_id ||
                       what == gridsan_query_group_id || what == gridsan_query_local_index;
    return is_id ? Quantity::id : Quantity::size;
  }
  const auto* const operation = llvm::dyn_cast<llvm::BinaryOperator>(value);
  if (operation == nullptr || depth > 6) return Quantity::other;
  const Quantity left = classify(operation->getOperand(0), depth + 1);
  const Quantity right = classify(operation->getOperand(1), depth + 1);
  if (left == Quantity::other || right == Quantity::other) return Quantity::other;
  const bool scales =
      operation->getOpcode() == llvm::Instruction::Mul && std::min(left, right) == Quantity::size;
  return scales || operation->getOpcode() == llvm::Instruction::Add ? std::max(left, right) : Quantity::other;
}

}  // namespace

void mark_narrowing(llvm::Function& step, KernelInfo& info) {
  for (llvm::Instruction& instruction : llvm::instructions(step)) {
    auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (store == nullptr) continue;
    auto* const cast = llvm::dyn_cast<llvm::TruncInst>(store->getValueOperand());
    const auto* const local = llvm::dyn_cast<llvm::AllocaInst>(store->getPointerOperand());
    if (cast == nullptr || local == nullptr || !cast->getSrcTy()->isIntegerTy(64)) continue;
    const llvm::DILocalVariable* const variable = variable_of(*local);
    if (variable == nullptr || (cast->getDestTy()->getIntegerBitWidth() < 32 && !is_implicit(*cast)))
      continue;

    const Site site{.kind = SiteKind::narrowing,
                    .value = shape_of(cast->getDestTy(), step.getDataLayout()),
                    .type = is_signed(variable->getType()) ? gridsan_type_i64 : gridsan_type_u64,
                    .name = variable->getName().str()};
    llvm::IRBuilder<> builder(store);
    call_intrinsic(builder, Intrinsic::narrow, builder.getVoidTy(),
                   {cast->getOperand(0), builder.getInt32(add_site(info, cast->getDebugLoc(), site))});
  }
}

void keep_narrowed_ids(llvm::Function& step) {
  for (llvm::CallInst* marker : calls_of(step, Intrinsic::narrow))
    if (classify(marker->getArgOperand(0)) != Quantity::id) marker->eraseFromParent();
}

}  // namespace gridsan
