#include "passes/atomic_checks.hpp"

#include "abi/operand_types.hpp"
#include "ir/intrinsics.hpp"
#include "passes/quick_path.hpp"

namespace gridsan {
namespace {

enum Operand : std::uint8_t { address, op, type, value, expected, order, failure_order, scope };

/// The integer operation, where there is one.
std::optional<llvm::Instruction::BinaryOps> opcode_of(GridsanOperator op) {
  switch (op) {
    case gridsan_op_add: return llvm::Instruction::Add;
    case gridsan_op_sub: return llvm::Instruction::Sub;
    case gridsan_op_and: return llvm::Instruction::And;
    case gridsan_op_or: return llvm::Instruction::Or;
    case gridsan_op_xor: return llvm::Instruction::Xor;
    default: return std::nullopt;
  }
}

bool can_combine(const Site& site) {
  if (site.op == gridsan_op_exchange) return true;
  if (is_floating(site.type)) return site.op == gridsan_op_add && site.type != gridsan_type_f16;
  return opcode_of(site.op) || site.op == gridsan_op_min || site.op == gridsan_op_max;
}

/// Takes and gives bits.
llvm::Value* combine(Emitter& emit, const Site& site, llvm::Value* old, llvm::Value* operand) {
  if (site.op == gridsan_op_exchange) return operand;
  if (is_floating(site.type)) {
    llvm::Type* const real = site.type == gridsan_type_f32 ? emit.getFloatTy() : emit.getDoubleTy();
    return emit.bits_of(emit.CreateFAdd(emit.CreateBitCast(old, real), emit.CreateBitCast(operand, real)));
  }
  if (const auto opcode = opcode_of(site.op)) return emit.CreateBinOp(*opcode, old, operand);
  llvm::Value* const is_less =
      is_signed(site.type) ? emit.CreateICmpSLT(old, operand) : emit.CreateICmpULT(old, operand);
  return site.op == gridsan_op_min ? emit.CreateSelect(is_less, old, operand)
                                   : emit.CreateSelect(is_less, operand, old);
}

class AtomicCheck {
 public:
  AtomicCheck(Emitter& emit, AccessTargets& targets, Shadows& shadows, llvm::CallInst& call)
      : emit_(emit), shadows_(shadows), call_(call) {
    const auto operand_type = constant_operand<GridsanType>(call, type);
    site_ = {.kind = SiteKind::atomic,
             .value = {.lane_bytes = size_of(operand_type)},
             .alignment = size_of(operand_type),
             .op = constant_operand<GridsanOperator>(call, op),
             .type = operand_type};
    site_id_ = add_sites();
    shadows.check(operand(address), Use::address);
    for (const Operand each : {expected, order, failure_order}) shadows.check(operand(each), Use::operand);
    target_ = targets.of(call, address);
  }

  void replace() {
    if (!has_quick_path()) {
      send();
      emit_.call_engine(site_id_, target_.view, target_.offset);
      const auto [old, shadow] = shadows_.receive(call_.getType());
      return finish(old, shadow);
    }
    llvm::BasicBlock* const rest = emit_.open_block();
    llvm::BasicBlock* const slow = emit_.new_block();
    llvm::Value* const quick = update_quickly(slow);
    llvm::BasicBlock* const fast = emit_.GetInsertBlock();
    emit_.CreateBr(rest);

    emit_.SetInsertPoint(slow);
    send();
    emit_.call_engine_coldly(constant_site(), target_.view, target_.offset);
    const auto [old, shadow] = shadows_.receive(call_.getType());
    emit_.close_block(rest);

    const auto merged = [&](llvm::Value* if_slow, llvm::Value* if_fast = nullptr) {
      llvm::PHINode* const phi = emit_.CreatePHI(if_slow->getType(), 2);
      phi->addIncoming(if_fast != nullptr ? if_fast : llvm::Constant::getNullValue(if_slow->getType()), fast);
      phi->addIncoming(if_slow, slow);
      return phi;
    };
    finish(merged(old, quick), {merged(shadow.origin), merged(shadow.bits)});
  }

 private:
  [[nodiscard]] llvm::Value* operand(Operand which) const { return call_.getArgOperand(which); }
  [[nodiscard]] SiteId constant_site() const {
    return llvm::cast<llvm::ConstantInt>(site_id_)->getZExtValue();
  }

  /// A stamp tells an atomic's scope by its site, so there is a site for each scope that this one can have.
  llvm::Value* add_sites() {
    const bool is_known = llvm::isa<llvm::ConstantInt>(operand(scope));
    const GridsanScope narrowest =
        std::min(operand_or(call_, scope, gridsan_scope_thread), gridsan_scope_device);
    const GridsanScope widest = is_known ? narrowest : gridsan_scope_device;
    const SiteId first = emit_.info().sites.size();
    for (unsigned each = narrowest; each <= widest; ++each) {
      site_.scope = static_cast<GridsanScope>(each);
      emit_.add_site(site_);
    }
    if (is_known) return emit_.getInt32(first);
    return emit_.CreateAdd(
        emit_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, operand(scope), emit_.getInt32(widest)),
        emit_.getInt32(first - narrowest));
  }

  [[nodiscard]] bool has_quick_path() const {
    const KernelInfo& info = emit_.info();
    // Without stamps, a worker has no lease on global memory, and needs the engine's lock.
    const bool is_exclusive = target_.is_stamped || target_.space == Space::shared;
    return is_exclusive && !info.has_fine_ordering && !info.has_wait_loops && can_combine(site_) &&
           llvm::isa<llvm::ConstantInt>(site_id_);
  }

  llvm::Value* update_quickly(llvm::BasicBlock* slow) {
    // Lanes that run at once would take their turns in another order.
    if (emit_.variant().wide) emit_.require(emit_.CreateNot(emit_.is_wide()), slow);
    if (llvm::Value* const origin = shadows_.of(operand(value)).origin)
      emit_.require(emit_.CreateIsNull(origin), slow);
    const Access access{.target = target_,
                        .site = constant_site(),
                        .bytes = site_.value.bytes(),
                        .alignment = site_.alignment,
                        .checks_races = target_.is_stamped};
    llvm::Type* const bits = emit_.getIntNTy(8 * access.bytes);
    llvm::Value* const old =
        QuickPath(emit_, access, {emit_.thread()}, slow).update(bits, [&](llvm::Value* held) {
          return combine(emit_, site_, held, emit_.CreateTrunc(operand(value), bits));
        });
    return emit_.CreateZExt(old, call_.getType());
  }

  void send() {
    for (const Operand each : {expected, order, failure_order})
      emit_.CreateStore(emit_.CreateZExt(operand(each), emit_.getInt64Ty()), emit_.operand(each - expected));
    shadows_.send(operand(value));
  }

  void finish(llvm::Value* old, const Shadow& shadow) {
    shadows_.replace(call_, old, shadows_.may_be_undefined(&call_) ? shadow : Shadow{});
  }

  Emitter& emit_;
  Shadows& shadows_;
  llvm::CallInst& call_;
  Site site_;
  llvm::Value* site_id_;
  AccessTarget target_{};
};

}  // namespace

void check_atomic(Emitter& emit, AccessTargets& targets, Shadows& shadows, llvm::CallInst& call) {
  AtomicCheck(emit, targets, shadows, call).replace();
}

}  // namespace gridsan
