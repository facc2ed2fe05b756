#include "passes/log_stores.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>

#include "abi/group_state.hpp"
#include "ir/llvm_passes.hpp"

namespace gridsan {
namespace {

class StoreLog {
 public:
  StoreLog(llvm::Function& wide, llvm::BasicBlock& gives_up)
      : builder_(wide.getEntryBlock().getTerminator()), gives_up_(gives_up) {
    const auto field = [&](std::size_t offset) { return at(wide.getArg(0), offset); };
    end_ = builder_.CreateAlloca(builder_.getPtrTy());
    end_->moveBefore(wide.getEntryBlock().begin());
    llvm::LoadInst* const start =
        builder_.CreateLoad(builder_.getPtrTy(), field(offsetof(GroupState, undo_log)));
    start->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(wide.getContext(), {}));
    builder_.CreateStore(start, end_);
    limit_ = at(start, undo_log_bytes);
    builder_.SetInsertPoint(gives_up.getTerminator());
    builder_.CreateStore(builder_.CreateLoad(builder_.getPtrTy(), end_),
                         field(offsetof(GroupState, undo_end)));
  }

  void add(llvm::StoreInst& store, bool repeats) {
    llvm::Type* const type = store.getValueOperand()->getType();
    const std::uint64_t bytes = store.getDataLayout().getTypeStoreSize(type);
    builder_.SetInsertPoint(&store);
    llvm::Value* const end = builder_.CreateLoad(builder_.getPtrTy(), end_);
    if (!repeats) unchecked_bytes_ += bytes + sizeof(UndoRecord);
    if (repeats || unchecked_bytes_ > undo_log_bytes / 2) require_room(end, store);

    const auto put = [&](llvm::Value* value, std::uint64_t offset) {
      builder_.CreateAlignedStore(value, at(end, offset), llvm::Align(1));
    };
    put(builder_.CreateAlignedLoad(type, store.getPointerOperand(), store.getAlign()), 0);
    put(store.getPointerOperand(), bytes + offsetof(UndoRecord, address));
    put(builder_.getInt64(bytes), bytes + offsetof(UndoRecord, bytes));
    builder_.CreateStore(at(end, bytes + sizeof(UndoRecord)), end_);
  }

 private:
  llvm::Value* at(llvm::Value* base, std::uint64_t offset) {
    return builder_.CreatePtrAdd(base, builder_.getInt64(offset));
  }

  void require_room(llvm::Value* end, llvm::StoreInst& store) {
    llvm::BasicBlock* const before = store.getParent();
    llvm::BasicBlock* const rest = before->splitBasicBlock(&store);
    before->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(before);
    builder_.CreateCondBr(builder_.CreateICmpULT(end, limit_), rest, &gives_up_,
                          llvm::MDBuilder(store.getContext()).createLikelyBranchWeights());
    builder_.SetInsertPoint(&store);
  }

  llvm::IRBuilder<> builder_;
  llvm::BasicBlock& gives_up_;
  llvm::AllocaInst* end_;
  llvm::Value* limit_;
  std::uint64_t unchecked_bytes_ = 0;
};

}  // namespace

void log_stores(llvm::Function& wide, llvm::BasicBlock& gives_up) {
  const llvm::SmallPtrSet<llvm::BasicBlock*, 32> unsure(llvm::from_range,
                                                        llvm::inverse_depth_first(&gives_up));
  std::vector<std::pair<llvm::StoreInst*, bool>> stores;
  for (auto part = llvm::scc_begin(&wide); !part.isAtEnd(); ++part) {
    for (llvm::BasicBlock* block : *part) {
      if (!unsure.contains(block)) continue;
      for (llvm::Instruction& instruction : *block)
        if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
            store != nullptr &&
            !llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(store->getPointerOperand())))
          stores.emplace_back(store, part.hasCycle());
    }
  }
  StoreLog log(wide, gives_up);
  for (const auto& [store, repeats] : stores) log.add(*store, repeats);
  run_llvm_passes(wide, "mem2reg");
}

}  // namespace gridsan
