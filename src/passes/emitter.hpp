// The ground that all of `instrument` stands on: reading the group's state, and calling the engine.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <cstddef>
#include <map>

#include "abi/compiled_kernel.hpp"

namespace gridsan {

/// An IR builder for the step function. The function's entry block is its prologue, which runs each time a
/// thread goes on, and holds what does not change while a region runs.
class Emitter : public llvm::IRBuilder<> {
 public:
  enum class Code : std::uint8_t { scalar, wide };

  Emitter(llvm::Function& step, KernelInfo& info, const Variant& variant, Code code = Code::scalar);

  [[nodiscard]] bool makes_wide_code() const { return code_ == Code::wide; }
  /// In scalar code: true in the copy that wide code is made from.
  llvm::Value* is_wide();

  [[nodiscard]] const KernelInfo& info() const { return info_; }
  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] const llvm::DataLayout& layout() const { return step_.getDataLayout(); }
  [[nodiscard]] llvm::Value* thread() const { return step_.getArg(1); }

  /// Numbers a site at the instruction that is being instrumented.
  SiteId add_site(Site site);

  llvm::Value* at(llvm::Value* base, std::uint64_t offset) { return CreatePtrAdd(base, getInt64(offset)); }
  /// The address of a field of GroupState.
  llvm::Value* state(std::size_t offset) { return at(step_.getArg(0), offset); }
  llvm::Value* operand(std::size_t index) { return state(offsetof(GroupState, operands) + 8 * index); }

  /// Loads what does not change while a region runs; in the prologue, and once, if `base` is known there.
  llvm::Value* fixed(llvm::Type* type, llvm::Value* base, std::size_t offset);
  llvm::Value* fixed_state(llvm::Type* type, std::size_t offset) {
    return fixed(type, step_.getArg(0), offset);
  }
  /// The address of this thread's entry in an array that GroupState points to.
  llvm::Value* own_entry(std::size_t array_offset, std::size_t entry_bytes);
  llvm::Value* frame_offset();
  /// The view of an object, or with the index past the last, that of null.
  llvm::Value* view(std::size_t index);

  template <class Emit>
  auto in_prologue(const Emit& emit) {
    const InsertPointGuard guard(*this);
    SetInsertPoint(step_.getEntryBlock().getTerminator());
    return emit();
  }

  /// Operands are integers or pointers, or null for none.
  void call_engine(llvm::Value* site, llvm::Value* a = nullptr, llvm::Value* b = nullptr);
  /// The same from a path that is seldom taken, so that the code around it keeps all its registers.
  void call_engine_coldly(SiteId site, llvm::Value* a = nullptr, llvm::Value* b = nullptr);
  void call_engine_if(llvm::Value* rare_condition, SiteId site, llvm::Value* a = nullptr);

  /// In wide code: where the usual condition fails, goes on only if the engine does this favour.
  void ask_unless(llvm::Value* usual, Favour favour, llvm::BasicBlock* refused, llvm::Value* view = nullptr,
                  llvm::Value* chunk = nullptr);

  /// Splits the block at the insertion point, and leaves the builder at the end of the first half, which has
  /// no terminator. Returns the second half.
  llvm::BasicBlock* open_block();
  llvm::BasicBlock* new_block() { return llvm::BasicBlock::Create(getContext(), "", &step_); }
  /// Goes on in a new block if `condition` holds, as it nearly always does.
  void require(llvm::Value* condition, llvm::BasicBlock* otherwise);
  /// Emits code that runs only under `condition`, and goes on in a new block.
  void only_if(llvm::Value* condition, llvm::function_ref<void()> emit);
  /// Jumps to `rest`, and goes on after its phis.
  void close_block(llvm::BasicBlock* rest);

  /// Of a boolean or a vector of them.
  llvm::Value* all(llvm::Value* lanes) {
    return lanes->getType()->isVectorTy() ? CreateAndReduce(lanes) : lanes;
  }
  llvm::Value* any(llvm::Value* lanes) {
    return lanes->getType()->isVectorTy() ? CreateOrReduce(lanes) : lanes;
  }
  /// `scalar` in each lane, if `like` is a vector.
  llvm::Value* spread(llvm::Value* scalar, llvm::Type* like);
  /// Each lane of `narrow` as many times as it takes to have as many as `like`.
  llvm::Value* repeat_lanes(llvm::Value* narrow, llvm::Type* like);
  /// 0, `stride`, 2 * `stride`…, for the lanes of wide code.
  static llvm::Constant* lane_steps(llvm::Type* integer, std::int64_t stride);
  /// Lanes that are not `active` write back what is there. Null stands for all.
  llvm::StoreInst* store_where(llvm::Value* active, llvm::Value* value, llvm::Value* address,
                               llvm::Align alignment);
  /// A value's bits as an integer, or as a vector of them.
  llvm::Value* bits_of(llvm::Value* value);
  [[nodiscard]] llvm::Type* bits_type(llvm::Type* type) const;

 private:
  llvm::Value* as_word(llvm::Value* value);
  /// Calls the function that a field of GroupState points to, through a gate that keeps all registers.
  llvm::CallInst* call_coldly(std::size_t field, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);

  llvm::Function& step_;
  KernelInfo& info_;
  Variant variant_;
  Code code_;
  std::map<std::tuple<llvm::Type*, llvm::Value*, std::size_t>, llvm::Value*> fixed_;
  llvm::Value* is_wide_ = nullptr;
};

}  // namespace gridsan
