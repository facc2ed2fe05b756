#include "passes/access_checks.hpp"

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"

namespace gridsan {
namespace {

const llvm::Align unaligned(1);

}  // namespace

Access AccessChecks::describe(llvm::Instruction& instruction, unsigned pointer_operand) {
  shadows_.check(instruction.getOperand(pointer_operand), Use::address);
  const ValueShape shape = shape_of(llvm::getLoadStoreType(&instruction), emit_.layout());
  const std::uint64_t alignment = llvm::getLoadStoreAlignment(&instruction).value();
  const SiteId site =
      emit_.add_site({.kind = llvm::isa<llvm::LoadInst>(instruction) ? SiteKind::load : SiteKind::store,
                      .value = shape,
                      .alignment = static_cast<std::uint32_t>(alignment),
                      .is_volatile = instruction.isVolatile(),
                      .is_copy = !has_tag(instruction, Tag::source)});
  const AccessTarget target = targets_.of(instruction, pointer_operand);
  return {.target = target,
          .site = site,
          .bytes = shape.bytes(),
          .alignment = alignment,
          .is_volatile = instruction.isVolatile(),
          .checks_races = target.is_stamped && !has_tag(instruction, Tag::race_free)};
}

llvm::Instruction* AccessChecks::mark_for_wide_code(const Access& access, llvm::Type* type,
                                                    llvm::Value* stored, llvm::BasicBlock* rest,
                                                    llvm::BasicBlock* slow) {
  if (!emit_.variant().wide) return nullptr;
  // Threads that run at once would need a frame each.
  if (access.is_volatile || access.target.space == Space::thread) {
    emit_.require(emit_.CreateNot(emit_.is_wide()), slow);
    return nullptr;
  }
  llvm::BasicBlock* const wide = emit_.new_block();
  llvm::BasicBlock* const scalar = emit_.new_block();
  emit_.CreateCondBr(emit_.is_wide(), wide, scalar);
  emit_.SetInsertPoint(wide);
  llvm::SmallVector<llvm::Value*> operands{emit_.getInt32(marked_.size()), access.target.view,
                                           access.target.offset};
  if (stored != nullptr) operands.push_back(stored);
  llvm::CallInst* const marker = call_intrinsic(emit_, Intrinsic::quick_access, type, operands);
  marked_.push_back(access);
  emit_.CreateBr(rest);
  emit_.SetInsertPoint(scalar);
  return marker;
}

void AccessChecks::load(llvm::LoadInst& load) {
  llvm::Type* const type = load.getType();
  if (const std::optional<std::uint64_t> offset = argument_offset(load, emit_.info())) {
    llvm::Value* const block = emit_.fixed_state(emit_.getPtrTy(), offsetof(GroupState, arguments));
    shadows_.replace(load, emit_.fixed(type, block, *offset), {});
    return;
  }
  const Access access = describe(load, llvm::LoadInst::getPointerOperandIndex());
  const AccessTarget& target = access.target;
  llvm::BasicBlock* const rest = emit_.open_block();
  llvm::BasicBlock* const slow = emit_.new_block();

  llvm::Instruction* const marker = mark_for_wide_code(access, type, nullptr, rest, slow);
  llvm::Value* const quick = QuickPath(emit_, access, {emit_.thread()}, slow).load(type);
  llvm::BasicBlock* const fast = emit_.GetInsertBlock();
  emit_.CreateBr(rest);

  emit_.SetInsertPoint(slow);
  emit_.call_engine_coldly(access.site, target.view, target.offset);
  const auto [fetched, shadow] = shadows_.receive(type);
  emit_.close_block(rest);

  const auto merged = [&](llvm::Value* if_slow, bool is_shadow = true) -> llvm::Value* {
    if (if_slow == nullptr) return nullptr;
    llvm::Value* const none = llvm::Constant::getNullValue(if_slow->getType());
    llvm::PHINode* const phi = emit_.CreatePHI(if_slow->getType(), 2);
    phi->addIncoming(is_shadow ? none : quick, fast);
    phi->addIncoming(if_slow, slow);
    if (marker != nullptr) phi->addIncoming(is_shadow ? none : marker, marker->getParent());
    return phi;
  };
  llvm::Value* const value = merged(fetched, false);
  shadows_.replace(load, value,
                   target.is_defined ? Shadow{} : Shadow{merged(shadow.origin), merged(shadow.bits)});
}

void AccessChecks::store(llvm::StoreInst& store) {
  llvm::Value* const value = store.getValueOperand();
  const Access access = describe(store, llvm::StoreInst::getPointerOperandIndex());
  const AccessTarget& target = access.target;
  llvm::BasicBlock* const rest = emit_.open_block();
  llvm::BasicBlock* const slow = emit_.new_block();

  if (llvm::Value* const origin = shadows_.of(value).origin)
    emit_.require(emit_.all(emit_.CreateIsNull(origin)), slow);
  mark_for_wide_code(access, emit_.getVoidTy(), value, rest, slow);
  QuickPath(emit_, access, {emit_.thread()}, slow).store(value, [&](llvm::Value* address) {
    if (has_tag(store, Tag::watched))
      watch(emit_.CreateAlignedLoad(value->getType(), address, unaligned), value);
  });
  emit_.CreateBr(rest);

  emit_.SetInsertPoint(slow);
  shadows_.send(value);
  emit_.call_engine_coldly(access.site, target.view, target.offset);
  emit_.close_block(rest);
  store.eraseFromParent();
}

void AccessChecks::forget(llvm::CallInst& marker) {
  if (emit_.variant().undefined_values) {
    const AccessTarget target = targets_.of(marker, 0);
    llvm::Value* const bytes = marker.getArgOperand(1);
    emit_.CreateMemSet(address_in(emit_, target, offsetof(ObjectView, undefined)), emit_.getInt8(0xff), bytes,
                       unaligned);
    // An origin takes as many bytes as it stands for.
    emit_.CreateMemSet(address_in(emit_, target, offsetof(ObjectView, origins)), emit_.getInt8(0),
                       emit_.CreateAnd(emit_.CreateAdd(bytes, emit_.getInt64(3)), ~std::uint64_t{3}),
                       unaligned);
  }
  marker.eraseFromParent();
}

void AccessChecks::watch(llvm::Value* old, llvm::Value* value) {
  llvm::Value* const differ = value->getType()->isAggregateType()
                                  ? emit_.getTrue()
                                  : emit_.any(emit_.CreateICmpNE(emit_.bits_of(old), emit_.bits_of(value)));
  llvm::Value* const progress = emit_.state(offsetof(GroupState, progress));
  emit_.CreateStore(emit_.CreateOr(emit_.CreateLoad(emit_.getInt8Ty(), progress),
                                   emit_.CreateZExt(differ, emit_.getInt8Ty())),
                    progress);
}

}  // namespace gridsan
