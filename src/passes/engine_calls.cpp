#include "passes/engine_calls.hpp"

#include "ir/annotations.hpp"
#include "ir/sites.hpp"

namespace gridsan {
namespace {

constexpr std::size_t fuel_field = offsetof(GroupState, fuel);
constexpr ValueShape texel{.lane_bytes = 4, .lanes = 4};

}  // namespace

EngineCalls::EngineCalls(Emitter& emit, llvm::Function& step, AccessTargets& targets, Shadows& shadows)
    : emit_(emit), targets_(targets), shadows_(shadows) {
  if (calls_of(step, Intrinsic::poll).empty()) return;
  emit.in_prologue([&] {
    fuel_ = emit.CreateAlloca(emit.getInt32Ty());
    emit.CreateStore(emit.CreateLoad(emit.getInt32Ty(), emit.state(fuel_field)), fuel_);
  });
}

void EngineCalls::call(Site site, llvm::Value* a, llvm::Value* b) {
  emit_.call_engine(emit_.getInt32(emit_.add_site(std::move(site))), a, b);
}

void EngineCalls::pass(llvm::ArrayRef<llvm::Value*> values, Use use) {
  for (llvm::Value* value : values) shadows_.check(value, use);
  std::size_t index = 0;
  for (llvm::Value* value : values) {
    llvm::Value* const bits = emit_.bits_of(value);
    llvm::Value* const words = emit_.CreateZExtOrTrunc(bits, bits->getType()->getWithNewBitWidth(64));
    emit_.CreateAlignedStore(words, emit_.operand(index), llvm::Align(8));
    index += shape_of(value->getType(), emit_.layout()).lanes;
  }
}

void EngineCalls::replace_by_answer(llvm::CallInst& call) {
  shadows_.replace(call, emit_.CreateLoad(call.getType(), emit_.operand(0)), {});
}

void EngineCalls::replace_by_received(llvm::CallInst& call) {
  const auto [value, shadow] = shadows_.receive(call.getType());
  shadows_.replace(call, value, shadows_.may_be_undefined(&call) ? shadow : Shadow{});
}

void EngineCalls::query(llvm::CallInst& call) {
  const auto what = constant_operand<GridsanQuery>(call, 0);
  llvm::Value* const dimension = call.getArgOperand(1);
  shadows_.check(dimension, Use::operand);
  const auto answer = [&]() -> llvm::Value* {
    llvm::Type* const word = emit_.getInt64Ty();
    if (what == gridsan_query_local_index) return emit_.CreateZExt(emit_.thread(), word);
    llvm::Value* const axis =
        emit_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, dimension, emit_.getInt32(3));
    const auto entry = [&](llvm::Type* type, llvm::Value* array) {
      return emit_.CreateZExt(emit_.fixed(type, emit_.CreateGEP(type, array, axis), 0), word);
    };
    const auto local_id = [&] {
      llvm::Value* const id = entry(emit_.getInt32Ty(), emit_.own_entry(offsetof(GroupState, local_ids),
                                                                        sizeof(*GroupState::local_ids)));
      if (const auto* const fixed = llvm::dyn_cast<llvm::ConstantInt>(dimension))
        set_note(*llvm::cast<llvm::Instruction>(llvm::cast<llvm::User>(id)->getOperand(0)), Note::row_stride,
                 fixed->isZero() ? 1 : 0);
      return id;
    };
    if (what == gridsan_query_local_id) return local_id();
    llvm::Value* const value =
        entry(word, emit_.state(offsetof(GroupState, queries) + what * sizeof(PerDimension<std::uint64_t>)));
    return what == gridsan_query_global_id ? emit_.CreateAdd(value, local_id()) : value;
  };
  shadows_.replace(call, llvm::isa<llvm::Constant>(dimension) ? emit_.in_prologue(answer) : answer(), {});
}

void EngineCalls::space(llvm::CallInst& call) {
  shadows_.check(call.getArgOperand(0), Use::operand);
  if (const std::optional<Space> known = targets_.known_space(call))
    return shadows_.replace(call, emit_.getInt32(static_cast<unsigned>(*known)), {});
  this->call({.kind = SiteKind::space}, call.getArgOperand(0));
  replace_by_answer(call);
}

void EngineCalls::allocate(llvm::CallInst& call) {
  shadows_.check(call.getArgOperand(0), Use::operand);
  this->call({.kind = SiteKind::allocate}, call.getArgOperand(0));
  replace_by_answer(call);
}

void EngineCalls::free(llvm::CallInst& call) {
  shadows_.check(call.getArgOperand(0), Use::operand);
  this->call({.kind = SiteKind::free}, call.getArgOperand(0));
  call.eraseFromParent();
}

void EngineCalls::fence(llvm::CallInst& call) {
  if (emit_.variant().races && emit_.info().has_fine_ordering) {
    pass(call.getArgOperand(2), Use::operand);
    this->call({.kind = SiteKind::fence}, call.getArgOperand(0), call.getArgOperand(1));
  }
  call.eraseFromParent();
}

void EngineCalls::image_read(llvm::CallInst& call) {
  pass(call.getArgOperand(2), Use::address);
  this->call({.kind = SiteKind::image_read,
              .value = texel,
              .type = constant_operand<GridsanType>(call, 4),
              .coordinate_type = constant_operand<GridsanType>(call, 3)},
             targets_.of(call, 0).view, call.getArgOperand(1));
  replace_by_received(call);
}

void EngineCalls::image_write(llvm::CallInst& call) {
  pass(call.getArgOperand(1), Use::address);
  shadows_.send(call.getArgOperand(2));
  this->call({.kind = SiteKind::image_write, .value = texel, .type = constant_operand<GridsanType>(call, 3)},
             targets_.of(call, 0).view);
  call.eraseFromParent();
}

void EngineCalls::image_query(llvm::CallInst& call) {
  this->call({.kind = SiteKind::image_query}, targets_.of(call, 0).view, call.getArgOperand(1));
  replace_by_answer(call);
}

void EngineCalls::bad_element(llvm::CallInst& call) {
  const auto operands = llvm::to_vector_of<llvm::Value*>(llvm::drop_begin(call.args(), 2));
  pass(operands, Use::address);
  const auto dimensions = static_cast<std::uint32_t>(operands.size() / 2);
  emit_.call_engine_coldly(emit_.add_site({.kind = SiteKind::element, .value = {.lanes = dimensions}}),
                           targets_.of(call, 0).view, call.getArgOperand(1));
  call.eraseFromParent();
}

void EngineCalls::print(llvm::CallInst& call) {
  const auto values = llvm::to_vector_of<llvm::Value*>(llvm::drop_begin(call.args()));
  Site site{.kind = SiteKind::print};
  for (const llvm::Value* value : values)
    site.arguments.push_back(shape_of(value->getType(), emit_.layout()));
  pass(values, Use::printed);
  this->call(std::move(site), call.getArgOperand(0));
  replace_by_answer(call);
}

llvm::Value* EngineCalls::mailbox(std::size_t field) {
  return emit_.at(emit_.own_entry(offsetof(GroupState, mailboxes), sizeof(Mailbox)), field);
}

void EngineCalls::record_stop(llvm::Value* bits) {
  emit_.CreateStore(bits, emit_.own_entry(offsetof(GroupState, stops), sizeof(Stop)));
  if (fuel_ != nullptr)
    emit_.CreateStore(emit_.CreateLoad(emit_.getInt32Ty(), fuel_), emit_.state(fuel_field));
}

void EngineCalls::stop(const llvm::CallInst& call, llvm::Value* details) {
  const Cut cut = cut_of(call);
  llvm::Value* const laps = emit_.CreateShl(emit_.CreateZExt(cut.laps, emit_.getInt64Ty()), Stop::laps_shift);
  llvm::Value* const bits = emit_.CreateOr(laps, cut.site);
  record_stop(details != nullptr ? emit_.CreateOr(bits, emit_.CreateZExt(details, bits->getType())) : bits);
  call_intrinsic(emit_, Intrinsic::stop, emit_.getVoidTy(),
                 emit_.getInt32(emit_.info().sites[cut.site].region));
}

void EngineCalls::lane_mask(llvm::CallInst& call) {
  shadows_.check(call.getArgOperand(0), Use::operand);
  emit_.CreateStore(call.getArgOperand(0), mailbox(offsetof(Mailbox, mask)));
  call.eraseFromParent();
}

void EngineCalls::barrier(llvm::CallInst& call) {
  shadows_.check(call.getArgOperand(1), Use::operand);
  stop(call, emit_.CreateOr(emit_.CreateShl(emit_.CreateAnd(call.getArgOperand(1), 7), Stop::fenced_shift),
                            emit_.CreateShl(emit_.CreateAnd(call.getArgOperand(2), 3), Stop::scope_shift)));
  call.eraseFromParent();
}

void EngineCalls::collective(llvm::CallInst& call) {
  llvm::Value* const value = call.getArgOperand(4);
  shadows_.check(call.getArgOperand(5), Use::operand);
  emit_.CreateStore(value, mailbox(offsetof(Mailbox, value)));
  emit_.CreateStore(shadows_.bits_of(value), mailbox(offsetof(Mailbox, undefined)));
  emit_.CreateStore(shadows_.origin_of(value), mailbox(offsetof(Mailbox, origin)));
  emit_.CreateStore(call.getArgOperand(5), mailbox(offsetof(Mailbox, operand)));
  stop(call);
  llvm::Value* const result = emit_.CreateLoad(call.getType(), mailbox(offsetof(Mailbox, value)));
  llvm::Value* const origin = emit_.CreateLoad(emit_.getInt32Ty(), mailbox(offsetof(Mailbox, origin)));
  llvm::Value* const bits = emit_.CreateLoad(call.getType(), mailbox(offsetof(Mailbox, undefined)));
  llvm::Value* const whole = emit_.CreateSExt(emit_.CreateIsNotNull(origin), call.getType());
  shadows_.replace(call, result, {origin, emit_.CreateSelect(emit_.CreateIsNull(bits), whole, bits)});
}

void EngineCalls::group_copy(llvm::CallInst& call) {
  shadows_.check(call.getArgOperand(0), Use::address);
  shadows_.check(call.getArgOperand(1), Use::address);
  const AccessTarget to = targets_.of(call, 0);
  const AccessTarget from = targets_.of(call, 1);
  pass({to.offset, from.offset, call.getArgOperand(3), call.getArgOperand(4), call.getArgOperand(5),
        call.getArgOperand(6)},
       Use::operand);
  emit_.call_engine(emit_.getInt32(cut_of(call).site), to.view, from.view);
  stop(call);
  shadows_.replace(call, emit_.CreateLoad(call.getType(), mailbox(offsetof(Mailbox, value))), {});
}

void EngineCalls::group_wait(llvm::CallInst& call) {
  shadows_.check(call.getArgOperand(0), Use::operand);
  emit_.CreateStore(call.getArgOperand(0), mailbox(offsetof(Mailbox, value)));
  stop(call);
  call.eraseFromParent();
}

void EngineCalls::lap(llvm::CallInst& call) {
  stop(call);
  call.eraseFromParent();
}

void EngineCalls::poll(llvm::CallInst& call) {
  llvm::BasicBlock* const rest = emit_.open_block();
  if (emit_.variant().wide) {
    // Wide code has fuel of its own.
    emit_.only_if(emit_.is_wide(), [&] { call_intrinsic(emit_, Intrinsic::poll, emit_.getVoidTy()); });
    emit_.require(emit_.CreateNot(emit_.is_wide()), rest);
  }
  llvm::Value* const left = emit_.CreateSub(emit_.CreateLoad(emit_.getInt32Ty(), fuel_), emit_.getInt32(1));
  emit_.CreateStore(left, fuel_);
  llvm::BasicBlock* const empty = emit_.new_block();
  llvm::BasicBlock* const abandon = emit_.new_block();
  emit_.require(emit_.CreateIsNotNull(left), empty);
  emit_.CreateBr(rest);

  emit_.SetInsertPoint(abandon);
  emit_.CreateRetVoid();

  emit_.SetInsertPoint(empty);
  emit_.call_engine_coldly(constant_operand(call, 0));
  emit_.CreateStore(emit_.CreateLoad(emit_.getInt32Ty(), emit_.state(fuel_field)), fuel_);
  emit_.require(
      emit_.CreateIsNull(emit_.CreateLoad(emit_.getInt8Ty(), emit_.state(offsetof(GroupState, abandoned)))),
      abandon);
  emit_.close_block(rest);
  call.eraseFromParent();
}

void EngineCalls::halt(llvm::CallInst& call) {
  emit_.call_engine_coldly(constant_operand(call, 0));
  emit_.CreateRetVoid();
  call.getParent()->back().eraseFromParent();
  call.eraseFromParent();
}

void EngineCalls::leave(llvm::CallInst& call) {
  record_stop(emit_.CreateZExt(call.getArgOperand(0), emit_.getInt64Ty()));
  call.eraseFromParent();
}

}  // namespace gridsan
