#include "passes/race_checks.hpp"

namespace gridsan {
namespace {

const llvm::Align stamp_alignment(alignof(Stamp));

/// An access to several granules tests their stamps together, as a vector.
class RaceCheck {
 public:
  RaceCheck(Emitter& emit, const Access& access, const Threads& threads)
      : emit_(emit),
        target_(access.target),
        is_global_(target_.space == Space::global),
        bytes_(access.bytes * threads.count),
        active_(threads.active) {
    const std::uint32_t granules = bytes_ / target_.granule;
    type_ = emit.getInt64Ty();
    if (granules > 1) type_ = llvm::FixedVectorType::get(type_, granules);
    index_ = emit.CreateLShr(target_.offset, llvm::Log2_32(target_.granule));
    llvm::Value* const thread =
        emit.CreateShl(emit.CreateZExt(threads.first, emit.getInt64Ty()), Stamp::thread_shift);
    thread_now_ = emit.spread(emit.CreateOr(time(offsetof(GroupTime, now)), thread), type_);
    if (threads.count > 1)
      thread_now_ = emit.CreateAdd(
          thread_now_,
          emit.repeat_lanes(Emitter::lane_steps(emit.getInt64Ty(), 1 << Stamp::thread_shift), type_));
    stamp_ = emit.CreateOr(thread_now_, Stamp::fit(access.site));
  }

  /// In global memory, the worker must have the chunk, which says where its stamps are.
  void require_ownership(llvm::BasicBlock* slow) {
    if (!is_global_) return;
    llvm::Type* const word = emit_.getInt64Ty();
    llvm::Value* const chunks = emit_.fixed(emit_.getPtrTy(), target_.view, offsetof(ObjectView, chunks));
    llvm::Value* const start = emit_.CreateAdd(
        target_.offset, emit_.fixed(word, target_.view, offsetof(ObjectView, storage_offset)));
    const auto displacement_at = [&](llvm::Value* byte) {
      llvm::Value* const chunk = emit_.CreateLShr(byte, llvm::Log2_32(target_.granule) + chunk_shift);
      // Volatile, since another worker may take the chunk between two accesses.
      const auto field = [&](std::size_t offset) {
        llvm::Value* const entry = emit_.CreateGEP(llvm::ArrayType::get(emit_.getInt8Ty(), sizeof(Chunk)),
                                                   chunks, {chunk, emit_.getInt64(offset)});
        return emit_.CreateLoad(word, entry, true);
      };
      llvm::Value* const owner = field(offsetof(Chunk, owner));
      llvm::Value* const is_owned =
          emit_.CreateICmpEQ(owner, emit_.fixed_state(word, offsetof(GroupState, lease)));
      if (emit_.makes_wide_code())
        emit_.ask_unless(is_owned, Favour::lease, slow, target_.view, chunk);
      else
        emit_.require(is_owned, slow);
      return field(offsetof(Chunk, displacement));
    };
    llvm::Value* const displacement = displacement_at(start);
    if (type_->isVectorTy()) {
      llvm::Value* const at_end = displacement_at(emit_.CreateAdd(start, emit_.getInt64(bytes_ - 1)));
      emit_.require(emit_.CreateICmpEQ(displacement, at_end), slow);
    }
    index_ = emit_.CreateAdd(index_, displacement);
  }

  void write(llvm::BasicBlock* slow) {
    llvm::Value* const writes = entry(offsetof(ObjectView, writes));
    require_settled(load(writes), slow);
    require_settled(load(entry(offsetof(ObjectView, reads.first))), slow);
    store(stamp_, writes);
  }

  void read(llvm::BasicBlock* slow) {
    require_settled(load(entry(offsetof(ObjectView, writes))), slow);
    join(offsetof(ObjectView, reads), slow);
  }

  /// No atomic conflicts with another, so only plain accesses matter.
  void update(llvm::BasicBlock* slow) {
    llvm::Value* const writes = entry(offsetof(ObjectView, writes));
    llvm::Value* const writer = load(writes);
    require_settled(emit_.CreateAnd(writer, ~Stamp::flag), slow);
    require_settled(load(entry(offsetof(ObjectView, reads.first))), slow);
    join(offsetof(ObjectView, atomic_writes), slow);
    store(emit_.CreateOr(writer, Stamp::flag), writes);
  }

 private:
  /// Adds the access to one of the view's StampSets.
  void join(std::size_t set, llvm::BasicBlock* slow) {
    llvm::Value* const first = entry(set + offsetof(StampSet, first));
    llvm::Value* const member = load(first);
    llvm::BasicBlock* const replace = emit_.new_block();
    llvm::BasicBlock* const keep = emit_.new_block();
    llvm::BasicBlock* const done = emit_.new_block();
    emit_.CreateCondBr(emit_.all(is_before(member)), replace, keep);

    emit_.SetInsertPoint(replace);
    store(stamp_, first);
    emit_.CreateBr(done);

    emit_.SetInsertPoint(keep);
    // The set must start with the thread that would have come first, had they run one by one.
    if (emit_.makes_wide_code()) {
      llvm::Value* const next_thread =
          emit_.CreateAdd(thread_now_, llvm::ConstantInt::get(type_, 1 << Stamp::thread_shift));
      emit_.require(emit_.all(emit_.CreateICmpULT(emit_.CreateAnd(member, ~Stamp::flag), next_thread)), slow);
    }
    if (emit_.info().has_fine_ordering)
      emit_.require(emit_.all(is_own(member)), slow);
    else
      join_as_second(set, member, slow, done);
    emit_.CreateBr(done);
    emit_.SetInsertPoint(done);
  }

  /// Makes this thread the second member, unless the set stands for it already.
  void join_as_second(std::size_t set, llvm::Value* member, llvm::BasicBlock* slow, llvm::BasicBlock* done) {
    // In shared memory, whatever is not before the last barrier is of this tick.
    llvm::Value* const is_this_tick =
        is_global_ ? agrees(member, Stamp::tick_shift) : emit_.spread(emit_.getTrue(), type_);
    llvm::Value* const has_many = emit_.CreateIsNotNull(emit_.CreateAnd(member, Stamp::many));
    llvm::Value* covered = emit_.CreateOr(emit_.CreateAnd(has_many, is_this_tick), is_own(member));
    if (is_global_) {
      llvm::Value* const flagged_now = emit_.CreateOr(time(offsetof(GroupTime, floor)), Stamp::flag);
      covered = emit_.CreateOr(covered, emit_.CreateICmpUGE(member, emit_.spread(flagged_now, type_)));
    }
    llvm::BasicBlock* const join = emit_.new_block();
    emit_.CreateCondBr(emit_.all(covered), done, join);

    emit_.SetInsertPoint(join);
    if (type_->isVectorTy())
      emit_.require(emit_.all(emit_.CreateAnd(emit_.CreateNot(covered), agrees(member, Stamp::tick_shift))),
                    slow);
    else if (is_global_)
      emit_.require(is_this_tick, slow);
    store(stamp_, entry(set + offsetof(StampSet, rest)));
    store(emit_.CreateOr(member, Stamp::many), entry(set + offsetof(StampSet, first)));
  }

  void require_settled(llvm::Value* stamps, llvm::BasicBlock* slow) {
    emit_.require(emit_.all(emit_.CreateOr(is_before(stamps), is_own(stamps))), slow);
  }

  /// Ordered before now by the start of the launch, or by a barrier.
  llvm::Value* is_before(llvm::Value* stamps) {
    llvm::Value* const epoch = time(offsetof(GroupTime, epoch));
    if (!is_global_) return emit_.CreateICmpULT(stamps, emit_.spread(epoch, type_));
    llvm::Value* const is_old =
        emit_.CreateICmpULT(stamps, emit_.spread(time(offsetof(GroupTime, floor)), type_));
    if (!emit_.info().has_global_barriers) return is_old;
    llvm::Value* const own_from = time(offsetof(GroupTime, own_from));
    return emit_.CreateOr(is_old, emit_.CreateICmpULT(emit_.CreateSub(stamps, emit_.spread(own_from, type_)),
                                                      emit_.spread(emit_.CreateSub(epoch, own_from), type_)));
  }

  /// This thread's alone, and of this tick.
  llvm::Value* is_own(llvm::Value* stamps) { return agrees(stamps, Stamp::site_bits); }

  llvm::Value* agrees(llvm::Value* stamps, unsigned from_bit) {
    return emit_.CreateICmpULT(emit_.CreateXor(stamps, thread_now_),
                               llvm::ConstantInt::get(type_, std::uint64_t{1} << from_bit));
  }

  llvm::Value* time(std::size_t field) {
    const std::size_t offset =
        (is_global_ ? offsetof(GroupState, global_time) : offsetof(GroupState, shared_time)) + field;
    // A release moves time on in the middle of a region.
    if (field == offsetof(GroupTime, now) && emit_.info().has_fine_ordering)
      return emit_.CreateLoad(emit_.getInt64Ty(), emit_.state(offset));
    return emit_.fixed_state(emit_.getInt64Ty(), offset);
  }

  llvm::Value* entry(std::size_t array) {
    return emit_.CreateGEP(emit_.getInt64Ty(), emit_.fixed(emit_.getPtrTy(), target_.view, array), index_);
  }
  llvm::Value* load(llvm::Value* address) { return emit_.CreateAlignedLoad(type_, address, stamp_alignment); }
  void store(llvm::Value* stamps, llvm::Value* address) {
    emit_.store_where(active_, stamps, address, stamp_alignment);
  }

  Emitter& emit_;
  const AccessTarget& target_;
  bool is_global_;
  std::uint32_t bytes_;
  llvm::Value* active_;
  llvm::Type* type_;
  llvm::Value* index_;
  llvm::Value* thread_now_;
  llvm::Value* stamp_;
};

}  // namespace

void emit_race_check(Emitter& emit, const Access& access, const Threads& threads, Touching touching,
                     llvm::BasicBlock* slow) {
  RaceCheck check(emit, access, threads);
  check.require_ownership(slow);
  switch (touching) {
    case Touching::read: return check.read(slow);
    case Touching::write: return check.write(slow);
    case Touching::update: return check.update(slow);
  }
}

}  // namespace gridsan
