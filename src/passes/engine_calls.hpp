// The intrinsics that the engine carries out: fences, images and printf, and those at which a thread
// stops. abi/site.hpp says how each passes its operands.
#pragma once

#include "ir/intrinsics.hpp"
#include "passes/emitter.hpp"
#include "passes/shadows.hpp"
#include "passes/targets.hpp"

namespace gridsan {

class EngineCalls {
 public:
  EngineCalls(Emitter& emit, llvm::Function& step, AccessTargets& targets, Shadows& shadows);

  // Each replaces its call, at which the emitter stands.
  void query(llvm::CallInst& call);
  void space(llvm::CallInst& call);
  void allocate(llvm::CallInst& call);
  void free(llvm::CallInst& call);
  void fence(llvm::CallInst& call);

  void image_read(llvm::CallInst& call);
  void image_write(llvm::CallInst& call);
  void image_query(llvm::CallInst& call);
  void bad_element(llvm::CallInst& call);
  void print(llvm::CallInst& call);
  void lane_mask(llvm::CallInst& call);
  void barrier(llvm::CallInst& call);
  void collective(llvm::CallInst& call);
  void group_copy(llvm::CallInst& call);
  void group_wait(llvm::CallInst& call);
  void lap(llvm::CallInst& call);
  void poll(llvm::CallInst& call);
  void halt(llvm::CallInst& call);
  void leave(llvm::CallInst& call);

 private:
  void call(Site site, llvm::Value* a, llvm::Value* b = nullptr);
  /// Passes the lanes of each value as operands, once they are checked to be defined.
  void pass(llvm::ArrayRef<llvm::Value*> values, Use use);
  void replace_by_answer(llvm::CallInst& call);
  void replace_by_received(llvm::CallInst& call);
  llvm::Value* mailbox(std::size_t field);
  /// `details` are a Stop's bits for a barrier's operands.
  void stop(const llvm::CallInst& call, llvm::Value* details = nullptr);
  void record_stop(llvm::Value* bits);

  Emitter& emit_;
  AccessTargets& targets_;
  Shadows& shadows_;
  llvm::AllocaInst* fuel_ = nullptr;  ///< Null if no loop burns any.
};

}  // namespace gridsan
