#include "passes/access_checks.hpp"

#include "ir/annotations.hpp"
#include "ir/sites.hpp"
#include "passes/race_checks.hpp"

namespace gridsan {
namespace {

/// Memory that the host owns can lie anywhere.
const llvm::Align unaligned(1);

}  // namespace

AccessChecks::Access AccessChecks::describe(llvm::Instruction& instruction, unsigned pointer_operand) {
  shadows_.check(instruction.getOperand(pointer_operand), Use::address);
  const ValueShape shape = shape_of(llvm::getLoadStoreType(&instruction), emit_.layout());
  const SiteId site = emit_.add_site(
      {.kind = llvm::isa<llvm::LoadInst>(instruction) ? SiteKind::load : SiteKind::store,
       .value = shape,
       .alignment = static_cast<std::uint32_t>(llvm::getLoadStoreAlignment(&instruction).value()),
       .is_volatile = instruction.isVolatile(),
       .is_copy = !has_tag(instruction, Tag::source)});
  return {targets_.of(instruction, pointer_operand), site, shape.bytes()};
}

void AccessChecks::require_inside(const llvm::Instruction& instruction, const Access& access,
                                  llvm::BasicBlock* slow) {
  const AccessTarget& target = access.target;
  // With fences about, a volatile access can order others, which only the engine tracks.
  if (instruction.isVolatile() && target.space == Space::global && emit_.info().has_fine_ordering)
    emit_.require(emit_.getFalse(), slow);

  const std::size_t field = llvm::isa<llvm::LoadInst>(instruction) ? offsetof(ObjectView, read_limit)
                                                                   : offsetof(ObjectView, write_limit);
  llvm::Value* size = emit_.getInt64(target.fixed_size);
  if (target.space == Space::global && emit_.info().frees_memory)
    size = emit_.CreateLoad(emit_.getInt64Ty(), emit_.at(target.view, field));
  else if (target.fixed_size == 0)
    size = emit_.fixed(emit_.getInt64Ty(), target.view, field);
  llvm::Value* const starts =
      emit_.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, size, emit_.getInt64(access.bytes - 1));
  emit_.require(emit_.CreateICmpULT(target.offset, starts), slow);

  const std::uint64_t alignment = llvm::getLoadStoreAlignment(&instruction).value();
  if (alignment > 1 && (emit_.variant().alignment || target.is_stamped))
    emit_.require(emit_.CreateIsNull(emit_.CreateAnd(target.offset, alignment - 1)), slow);
}

llvm::Value* AccessChecks::address_in(const AccessTarget& target, std::size_t array) {
  llvm::Value* start = emit_.fixed(emit_.getPtrTy(), target.view, array);
  if (target.space == Space::thread) start = emit_.CreatePtrAdd(start, emit_.frame_offset());
  return emit_.CreatePtrAdd(start, target.offset);
}

llvm::Value* AccessChecks::defined_marks(const Access& access) {
  const std::uint32_t lane_bytes = llvm::MinAlign(access.bytes, 8);
  llvm::Type* type = emit_.getIntNTy(8 * lane_bytes);
  if (access.bytes > lane_bytes) type = llvm::FixedVectorType::get(type, access.bytes / lane_bytes);
  if (access.target.space != Space::global) return llvm::Constant::getNullValue(type);
  llvm::Value* const mark =
      emit_.fixed(emit_.getInt8Ty(), access.target.view, offsetof(ObjectView, defined_mark));
  return emit_.spread(emit_.CreateSExt(mark, type->getScalarType()), type);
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

  require_inside(load, access, slow);
  if (!target.is_defined) {
    llvm::Value* const wanted = defined_marks(access);
    llvm::Value* const marks = emit_.CreateAlignedLoad(
        wanted->getType(), address_in(target, offsetof(ObjectView, undefined)), unaligned);
    emit_.require(emit_.all(emit_.CreateICmpEQ(marks, wanted)), slow);
  }
  if (target.is_stamped && !has_tag(load, Tag::race_free))
    emit_race_check(emit_, target, access.bytes, false, access.site, slow);
  llvm::Value* const quick = emit_.CreateAlignedLoad(type, address_in(target, offsetof(ObjectView, data)),
                                                     unaligned, load.isVolatile());
  llvm::BasicBlock* const fast = emit_.GetInsertBlock();
  emit_.CreateBr(rest);

  emit_.SetInsertPoint(slow);
  emit_.call_engine_coldly(access.site, target.view, target.offset);
  const auto [fetched, shadow] = shadows_.receive(type);
  emit_.close_block(rest);

  const auto merged = [&](llvm::Value* if_slow, llvm::Value* if_fast = nullptr) -> llvm::Value* {
    if (if_slow == nullptr) return nullptr;
    llvm::PHINode* const phi = emit_.CreatePHI(if_slow->getType(), 2);
    phi->addIncoming(if_fast != nullptr ? if_fast : llvm::Constant::getNullValue(if_slow->getType()), fast);
    phi->addIncoming(if_slow, slow);
    return phi;
  };
  llvm::Value* const value = merged(fetched, quick);
  shadows_.replace(load, value,
                   target.is_defined ? Shadow{} : Shadow{merged(shadow.origin), merged(shadow.bits)});
}

void AccessChecks::store(llvm::StoreInst& store) {
  llvm::Value* const value = store.getValueOperand();
  const Access access = describe(store, llvm::StoreInst::getPointerOperandIndex());
  const AccessTarget& target = access.target;
  llvm::BasicBlock* const rest = emit_.open_block();
  llvm::BasicBlock* const slow = emit_.new_block();

  require_inside(store, access, slow);
  if (llvm::Value* const origin = shadows_.of(value).origin)
    emit_.require(emit_.all(emit_.CreateIsNull(origin)), slow);
  if (target.is_stamped) emit_race_check(emit_, target, access.bytes, true, access.site, slow);
  llvm::Value* const address = address_in(target, offsetof(ObjectView, data));
  if (has_tag(store, Tag::watched))
    watch(emit_.CreateAlignedLoad(value->getType(), address, unaligned), value);
  emit_.CreateAlignedStore(value, address, unaligned, store.isVolatile());
  if (emit_.variant().undefined_values)
    emit_.CreateAlignedStore(defined_marks(access), address_in(target, offsetof(ObjectView, undefined)),
                             unaligned);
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
    emit_.CreateMemSet(address_in(target, offsetof(ObjectView, undefined)), emit_.getInt8(0xff), bytes,
                       unaligned);
    // An origin takes as many bytes as it stands for.
    emit_.CreateMemSet(address_in(target, offsetof(ObjectView, origins)), emit_.getInt8(0),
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
