#include "passes/targets.hpp"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/InstIterator.h>

#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

/// The object that a marker names.
std::uint32_t index_of(const llvm::Value* marker) {
  return constant_operand(*llvm::cast<llvm::CallInst>(marker), 0);
}

}  // namespace

llvm::Value* address_in(Emitter& emit, const AccessTarget& target, std::size_t array) {
  llvm::Value* start = emit.fixed(emit.getPtrTy(), target.view, array);
  if (target.space == Space::thread) start = emit.CreatePtrAdd(start, emit.frame_offset());
  return emit.CreatePtrAdd(start, target.offset);
}

AccessTargets::AccessTargets(Emitter& emit, llvm::Function& step) : emit_(emit), tracer_(emit.info()) {
  const auto original = llvm::to_vector(llvm::make_pointer_range(llvm::instructions(step)));
  for (llvm::Instruction* instruction : original) {
    for (const PointerUse& use : pointer_uses(*instruction)) add(*instruction, use.pointer);
    const Intrinsic intrinsic = intrinsic_of(instruction);
    if (intrinsic == Intrinsic::forget || intrinsic == Intrinsic::image_query ||
        intrinsic == Intrinsic::bad_element)
      add(*instruction, instruction->getOperand(0));
    if (intrinsic != Intrinsic::space) continue;
    if (const Provenance provenance = tracer_.trace(instruction->getOperand(0)); provenance.is_single())
      spaces_[instruction] = emit.info().objects[provenance.objects.front()].space;
  }
}

void AccessTargets::add(llvm::Instruction& user, llvm::Value* pointer) {
  const Provenance provenance = tracer_.trace(pointer);
  const KernelInfo& info = emit_.info();
  const bool is_known = provenance.is_traced && !provenance.objects.empty();
  // `choose_stamps` has made all the objects of one pointer alike.
  const ObjectInfo& object = is_known ? info.objects[provenance.objects.front()] : info.indirect;
  const auto is_defined = [&](std::uint32_t index) {
    const ObjectInfo& each = info.objects[index];
    return each.space == Space::constant ||
           (each.space == Space::global && !each.written && emit_.variant().inputs_defined);
  };

  AccessTarget target{
      .view = provenance.is_traced ? traced_view(base_of(pointer)) : looked_up_view(base_of(pointer)),
      .offset = nullptr,
      .space = provenance.space,
      .fixed_size = provenance.is_single() && provenance.space != Space::global ? object.size : 0,
      .is_stamped = object.stamped,
      .granule = object.granule,
      .is_defined =
          !emit_.variant().undefined_values || (is_known && llvm::all_of(provenance.objects, is_defined))};
  for (const llvm::Use& operand : user.operands())
    if (operand == pointer) targets_.try_emplace(&operand, target);
}

llvm::Value* AccessTargets::traced_view(llvm::Value* base) {
  if (llvm::Value* const known = traced_views_.lookup(base)) return known;
  const Provenance provenance = tracer_.trace(base);
  if (provenance.is_single()) return emit_.view(provenance.objects.front());
  if (provenance.objects.empty()) return emit_.view(emit_.info().objects.size());

  const llvm::IRBuilderBase::InsertPointGuard guard(emit_);
  emit_.SetInsertPoint(llvm::cast<llvm::Instruction>(base));
  if (auto* const choice = llvm::dyn_cast<llvm::SelectInst>(base)) {
    llvm::Value* const null = llvm::Constant::getNullValue(emit_.getPtrTy());
    auto* const view = emit_.Insert(llvm::SelectInst::Create(choice->getCondition(), null, null));
    traced_views_[base] = view;
    view->setTrueValue(traced_view(base_of(choice->getTrueValue())));
    view->setFalseValue(traced_view(base_of(choice->getFalseValue())));
    return view;
  }
  auto* const phi = llvm::cast<llvm::PHINode>(base);
  llvm::PHINode* const view = emit_.CreatePHI(emit_.getPtrTy(), phi->getNumIncomingValues());
  traced_views_[base] = view;
  for (const auto& [value, block] : llvm::zip(phi->incoming_values(), phi->blocks()))
    view->addIncoming(traced_view(base_of(value)), block);
  return view;
}

llvm::Value* AccessTargets::looked_up_view(llvm::Value* base) {
  llvm::Value*& view = looked_up_views_[base];
  if (view != nullptr) return view;
  const auto look_up = [&]() -> llvm::Value* {
    emit_.call_engine(emit_.getInt32(emit_.add_site({.kind = SiteKind::lookup})), base);
    return emit_.CreateLoad(emit_.getPtrTy(), emit_.operand(0));
  };
  auto* const source = llvm::dyn_cast<llvm::Instruction>(base);
  if (source == nullptr) return view = emit_.in_prologue(look_up);
  emit_.SetInsertPoint(llvm::isa<llvm::PHINode>(source) ? source->getParent()->getFirstNonPHIIt()
                                                        : std::next(source->getIterator()));
  return view = look_up();
}

llvm::Value* AccessTargets::offset_of(llvm::Value* pointer, llvm::Value* view) {
  llvm::Value* offset = emit_.getInt64(0);
  llvm::Value* const base = base_of(pointer);
  for (; pointer != base; pointer = llvm::cast<llvm::User>(pointer)->getOperand(0))
    if (auto* const element = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer))
      offset = emit_.CreateAdd(llvm::emitGEPOffset(&emit_, emit_.layout(), element, true), offset);

  // An argument may point into the middle of its object; a variable's name does not.
  if (intrinsic_of(base) == Intrinsic::object &&
      emit_.info().objects[index_of(base)].source != ObjectInfo::Source::argument)
    return offset;
  llvm::Value* const start = emit_.fixed(emit_.getInt64Ty(), view, offsetof(ObjectView, address));
  return emit_.CreateAdd(emit_.CreateSub(emit_.bits_of(base), start), offset);
}

AccessTarget AccessTargets::of(const llvm::Instruction& user, unsigned operand) {
  AccessTarget target = targets_.at(&user.getOperandUse(operand));
  target.offset = offset_of(user.getOperand(operand), target.view);
  return target;
}

std::optional<Space> AccessTargets::known_space(const llvm::Instruction& query) const {
  const auto found = spaces_.find(&query);
  return found != spaces_.end() ? std::optional(found->second) : std::nullopt;
}

bool AccessTargets::may_be_undefined(const llvm::Instruction& load) const {
  const auto target = targets_.find(&load.getOperandUse(0));
  return target != targets_.end() && !target->second.is_defined;
}

}  // namespace gridsan
