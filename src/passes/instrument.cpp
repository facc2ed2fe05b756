#include "passes/instrument.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/PatternMatch.h>

#include "abi/operand_types.hpp"
#include "ir/sites.hpp"
#include "passes/access_checks.hpp"
#include "passes/atomic_checks.hpp"
#include "passes/engine_calls.hpp"

namespace gridsan {
namespace {

/// Whether a division can trap: by zero, or the most negative number by -1.
bool may_trap(const llvm::Instruction& instruction) {
  const llvm::APInt* divisor = nullptr;
  return instruction.isIntDivRem() &&
         (!llvm::PatternMatch::match(instruction.getOperand(1), llvm::PatternMatch::m_APInt(divisor)) ||
          divisor->isZero() || divisor->isAllOnes());
}

/// Definitions come before their uses, but for phis. An `unreachable` is left out: it goes with its `halt`.
std::vector<llvm::Instruction*> in_dominance_order(llvm::Function& step) {
  std::vector<llvm::Instruction*> order;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&step))
    for (llvm::Instruction& instruction : *block)
      if (!llvm::isa<llvm::UnreachableInst>(instruction)) order.push_back(&instruction);
  return order;
}

class Instrumenter {
 public:
  Instrumenter(llvm::Function& step, const Variant& variant, KernelInfo& info)
      : original_(in_dominance_order(step)),
        objects_(calls_of(step, Intrinsic::object)),
        emit_(step, info, variant),
        targets_(emit_, step),
        shadows_(emit_, step, [&](llvm::Instruction& instruction) { return is_source(instruction); }),
        accesses_(emit_, targets_, shadows_),
        calls_(emit_, step, targets_, shadows_) {}

  std::vector<Access> run() {
    for (llvm::Instruction* instruction : original_) {
      emit_.SetInsertPoint(instruction);
      visit(*instruction);
    }
    shadows_.finish_phis();
    // Last, as offsets are worked out from these markers.
    for (llvm::CallInst* marker : objects_) {
      emit_.SetInsertPoint(marker);  // The instruction that it stood at may have been erased.
      shadows_.replace(*marker, address_of(*marker), {});
    }
    return accesses_.marked();
  }

 private:
  bool is_source(llvm::Instruction& instruction) {
    const Intrinsic intrinsic = intrinsic_of(&instruction);
    if (llvm::isa<llvm::LoadInst>(instruction) || intrinsic == Intrinsic::image_read)
      return targets_.may_be_undefined(instruction);
    return may_trap(instruction) || intrinsic == Intrinsic::unwritten || intrinsic == Intrinsic::atomic ||
           intrinsic == Intrinsic::collective;
  }

  void visit(llvm::Instruction& instruction) {
    if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) return accesses_.load(*load);
    if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) return accesses_.store(*store);
    if (const Intrinsic intrinsic = intrinsic_of(&instruction); intrinsic != Intrinsic::none)
      return visit(intrinsic, llvm::cast<llvm::CallInst>(instruction));
    if (may_trap(instruction)) return divide(llvm::cast<llvm::BinaryOperator>(instruction));

    if (llvm::isa<llvm::BranchInst, llvm::SwitchInst>(instruction))
      shadows_.check(instruction.getOperand(0), Use::branch);
    if (llvm::isa<llvm::SelectInst>(instruction)) shadows_.check(instruction.getOperand(0), Use::select);
    if (llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction))
      check_lane_index(instruction);
    shadows_.propagate(instruction);
  }

  void visit(Intrinsic intrinsic, llvm::CallInst& call) {
    switch (intrinsic) {
      case Intrinsic::query: return calls_.query(call);
      case Intrinsic::space: return calls_.space(call);
      case Intrinsic::allocate: return calls_.allocate(call);
      case Intrinsic::free: return calls_.free(call);
      case Intrinsic::lane_mask: return calls_.lane_mask(call);
      case Intrinsic::fence: return calls_.fence(call);
      case Intrinsic::atomic: return check_atomic(emit_, targets_, shadows_, call);
      case Intrinsic::image_read: return calls_.image_read(call);
      case Intrinsic::image_write: return calls_.image_write(call);
      case Intrinsic::image_query: return calls_.image_query(call);
      case Intrinsic::bad_element: return calls_.bad_element(call);
      case Intrinsic::printf: return calls_.print(call);
      case Intrinsic::barrier: return calls_.barrier(call);
      case Intrinsic::collective: return calls_.collective(call);
      case Intrinsic::group_copy: return calls_.group_copy(call);
      case Intrinsic::group_wait: return calls_.group_wait(call);
      case Intrinsic::lap: return calls_.lap(call);
      case Intrinsic::poll: return calls_.poll(call);
      case Intrinsic::halt: return calls_.halt(call);
      case Intrinsic::leave: return calls_.leave(call);
      case Intrinsic::forget: return accesses_.forget(call);
      case Intrinsic::unwritten: return unwritten(call);
      case Intrinsic::narrow: return check_narrowing(call);
      case Intrinsic::read: return shadows_.replace(call, call.getArgOperand(0), shadows_.as_read(call));
      case Intrinsic::unwritten_memory:
        return shadows_.replace(call, llvm::Constant::getNullValue(call.getType()), {});
      case Intrinsic::watch:
        accesses_.watch(call.getArgOperand(0), call.getArgOperand(1));
        call.eraseFromParent();
        return;
      default: return;  // Objects come last, and the other markers are gone or not yet made.
    }
  }

  llvm::Value* address_of(const llvm::CallInst& marker) {
    const std::uint32_t index = constant_operand(marker, 0);
    const ObjectInfo& object = emit_.info().objects[index];
    llvm::Value* const address =
        object.source == ObjectInfo::Source::argument
            ? emit_.fixed(emit_.getInt64Ty(),
                          emit_.fixed_state(emit_.getPtrTy(), offsetof(GroupState, arguments)), object.index)
            : emit_.fixed(emit_.getInt64Ty(), emit_.view(index), offsetof(ObjectView, address));
    return emit_.in_prologue([&] { return emit_.CreateIntToPtr(address, marker.getType()); });
  }

  void unwritten(llvm::CallInst& marker) {
    const Origin origin =
        origin::make(constant_operand(marker, 0), origin::unchanged | origin::unread | origin::local);
    shadows_.replace(marker, llvm::Constant::getNullValue(marker.getType()),
                     {filled(shadows_.origin_type(marker.getType()), origin)});
  }

  static llvm::Constant* filled(llvm::Type* type, Origin origin) {
    if (!type->isAggregateType()) return llvm::ConstantInt::get(type, origin);
    std::vector<llvm::Constant*> parts;
    while (llvm::Type* part = llvm::ExtractValueInst::getIndexedType(type, parts.size()))
      parts.push_back(filled(part, origin));
    return type->isStructTy() ? llvm::ConstantStruct::getAnon(parts)
                              : llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), parts);
  }

  /// A quotient by zero is an undefined value, so it is reported only where it is used.
  void divide(llvm::BinaryOperator& division) {
    llvm::Type* const type = division.getType();
    llvm::Value* const dividend = division.getOperand(0);
    llvm::Value* const divisor = division.getOperand(1);
    llvm::Value* const by_zero = emit_.CreateIsNull(divisor);
    llvm::Value* traps = by_zero;
    if (division.getOpcode() == llvm::Instruction::SDiv || division.getOpcode() == llvm::Instruction::SRem) {
      llvm::Value* const lowest =
          llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(type->getScalarSizeInBits()));
      traps = emit_.CreateOr(
          traps, emit_.CreateAnd(emit_.CreateICmpEQ(dividend, lowest),
                                 emit_.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type))));
    }
    llvm::Value* const result = emit_.CreateBinOp(
        division.getOpcode(), dividend, emit_.CreateSelect(traps, llvm::ConstantInt::get(type, 1), divisor));

    // An undefined operand is the earlier fault, and an unwritten divisor reads as zero.
    llvm::Type* const origins = shadows_.origin_type(type);
    llvm::Value* origin = emit_.CreateSelect(
        by_zero, filled(origins, origin::make(emit_.add_site({.kind = SiteKind::division}), 0)),
        filled(origins, 0));
    if (llvm::Value* const earlier = shadows_.computed(type, {dividend, divisor}).origin)
      origin = emit_.CreateSelect(emit_.CreateIsNull(earlier), origin, earlier);
    shadows_.replace(division, result, {.origin = origin, .is_computed = true});
  }

  void check_lane_index(llvm::Instruction& instruction) {
    llvm::Use& index = instruction.getOperandUse(instruction.getNumOperands() - 1);
    const ValueShape shape = shape_of(instruction.getOperand(0)->getType(), emit_.layout());
    if (const auto* const fixed = llvm::dyn_cast<llvm::ConstantInt>(index);
        fixed != nullptr && fixed->getValue().ult(shape.lanes))
      return;
    shadows_.check(index, Use::address);
    llvm::Value* const outside =
        emit_.CreateICmpUGE(index, llvm::ConstantInt::get(index->getType(), shape.lanes));
    emit_.call_engine_if(outside, emit_.add_site({.kind = SiteKind::lane_index, .value = shape}),
                         emit_.CreateSExtOrTrunc(index, emit_.getInt64Ty()));
    index.set(emit_.CreateSelect(outside, llvm::Constant::getNullValue(index->getType()), index));
  }

  void check_narrowing(llvm::CallInst& marker) {
    if (emit_.variant().index_overflow) {
      const SiteId id = constant_operand(marker, 1);
      const Site& site = emit_.info().sites[id];
      const unsigned bits = 8 * site.value.lane_bytes - (is_signed(site.type) ? 1 : 0);
      llvm::Value* const value = marker.getArgOperand(0);
      emit_.call_engine_if(emit_.CreateIsNotNull(emit_.CreateLShr(value, bits)), id, value);
    }
    marker.eraseFromParent();
  }

  std::vector<llvm::Instruction*> original_;
  std::vector<llvm::CallInst*> objects_;
  Emitter emit_;
  AccessTargets targets_;
  Shadows shadows_;
  AccessChecks accesses_;
  EngineCalls calls_;
};

}  // namespace

std::vector<Access> instrument(llvm::Function& step, const Variant& variant, KernelInfo& info) {
  return Instrumenter(step, variant, info).run();
}

}  // namespace gridsan
