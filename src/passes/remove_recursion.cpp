#include "passes/remove_recursion.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

#include <algorithm>

#include "ir/intrinsics.hpp"
#include "ir/liveness.hpp"
#include "ir/sites.hpp"
#include "passes/inline_calls.hpp"
#include "passes/promote_locals.hpp"

namespace gridsan {
namespace {

/// A device gives a thread a stack of a kibibyte or so, unless the program asks for more.
constexpr std::uint64_t stack_bytes = 16 << 10;
constexpr std::uint64_t least_depth = 8;
constexpr std::uint64_t greatest_depth = 1024;

class Unroller {
 public:
  Unroller(llvm::Function& function, KernelInfo& info)
      : function_(function), info_(info), entry_(function.getEntryBlock()), builder_(function.getContext()) {}

  void run() {
    start_ = entry_.splitBasicBlock(entry_.getFirstNonPHIOrDbgOrAlloca());
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(*start_))
      if (llvm::isa<llvm::AllocaInst>(instruction)) instruction.moveBefore(entry_.begin());
    for (llvm::Instruction& instruction : entry_)
      if (auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) stacked_.push_back(local);
    depth_ = new_local(builder_.getInt32Ty());
    builder_.CreateStore(builder_.getInt32(0), depth_);
    pass_arguments_in_locals();

    std::vector<llvm::CallInst*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(function_))
      if (auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call != nullptr && call->getCalledFunction() == &function_)
        calls.push_back(call);
    BlockSet continuations;
    for (llvm::CallInst* call : calls) continuations.insert(continue_after(*call));
    stack_values_live_at(continuations);
    return_site_ = stacked_.emplace_back(new_local(builder_.getInt32Ty()));

    llvm::SwitchInst* const dispatch = redirect_returns();
    const std::uint64_t depth = depth_that_fits();
    for (llvm::CallInst* call : calls) replace_by_jump(*call, *dispatch, depth);
    for (llvm::AllocaInst* local : stacked_) give_each_call_a_copy(*local, depth);
  }

 private:
  /// Leaves the builder at the end of the entry block.
  llvm::AllocaInst* new_local(llvm::Type* type) {
    builder_.SetInsertPoint(entry_.begin());
    llvm::AllocaInst* const local = builder_.CreateAlloca(type);
    builder_.SetInsertPoint(entry_.getTerminator());
    return local;
  }

  void pass_arguments_in_locals() {
    for (llvm::Argument& argument : function_.args()) {
      llvm::AllocaInst* const slot = arguments_.emplace_back(new_local(argument.getType()));
      llvm::Type* const copied = argument.getParamByValType();
      llvm::AllocaInst* const copy = copied != nullptr ? stacked_.emplace_back(new_local(copied)) : nullptr;
      builder_.SetInsertPoint(start_->begin());
      llvm::Value* const passed = builder_.CreateLoad(argument.getType(), slot);
      argument.replaceAllUsesWith(copy != nullptr ? copy : passed);
      if (copy != nullptr)
        builder_.CreateMemCpy(copy, copy->getAlign(), passed, argument.getParamAlign(),
                              function_.getDataLayout().getTypeAllocSize(copied));
      builder_.SetInsertPoint(entry_.getTerminator());
      builder_.CreateStore(&argument, slot);
    }
    if (!function_.getReturnType()->isVoidTy()) result_ = new_local(function_.getReturnType());
  }

  llvm::BasicBlock* continue_after(llvm::CallInst& call) {
    llvm::BasicBlock* const rest = call.getParent()->splitBasicBlock(call.getNextNode());
    builder_.SetInsertPoint(rest->begin());
    if (result_ != nullptr) call.replaceAllUsesWith(builder_.CreateLoad(call.getType(), result_));
    return rest;
  }

  void stack_values_live_at(const BlockSet& continuations) {
    std::vector<llvm::Instruction*> live;
    for (llvm::Instruction& value : llvm::instructions(function_))
      if (value.getParent() != &entry_ && !live_at(value, continuations).empty()) live.push_back(&value);
    for (llvm::Instruction* value : live) stacked_.push_back(llvm::DemoteRegToStack(*value));
  }

  llvm::Value* move_depth(int step) {
    llvm::Value* const depth = builder_.CreateAdd(builder_.CreateLoad(builder_.getInt32Ty(), depth_),
                                                  llvm::ConstantInt::getSigned(builder_.getInt32Ty(), step));
    builder_.CreateStore(depth, depth_);
    return depth;
  }

  /// Gives the switch that goes back to the call, which has no cases yet.
  llvm::SwitchInst* redirect_returns() {
    std::vector<llvm::ReturnInst*> returns;
    for (llvm::BasicBlock& block : function_)
      if (auto* const exit = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator())) returns.push_back(exit);
    const auto new_block = [&] { return llvm::BasicBlock::Create(function_.getContext(), "", &function_); };
    llvm::BasicBlock* const pop = new_block();
    llvm::BasicBlock* const go_back = new_block();
    llvm::BasicBlock* const leave = new_block();
    for (llvm::ReturnInst* exit : returns) {
      builder_.SetInsertPoint(exit);
      if (result_ != nullptr) builder_.CreateStore(exit->getReturnValue(), result_);
      builder_.CreateBr(pop);
      exit->eraseFromParent();
    }

    builder_.SetInsertPoint(leave);
    builder_.CreateRet(result_ != nullptr ? builder_.CreateLoad(function_.getReturnType(), result_)
                                          : nullptr);
    builder_.SetInsertPoint(pop);
    builder_.CreateCondBr(builder_.CreateIsNeg(move_depth(-1)), leave, go_back);
    builder_.SetInsertPoint(go_back);
    return builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), return_site_), leave);
  }

  void replace_by_jump(llvm::CallInst& call, llvm::SwitchInst& dispatch, std::uint64_t depth) {
    llvm::BasicBlock* const block = call.getParent();
    llvm::ConstantInt* const site = builder_.getInt32(dispatch.getNumCases());
    dispatch.addCase(site, block->getSingleSuccessor());
    block->getTerminator()->eraseFromParent();

    auto* const too_deep = llvm::BasicBlock::Create(function_.getContext(), "", &function_);
    builder_.SetInsertPoint(block);
    builder_.SetCurrentDebugLocation(call.getDebugLoc());
    for (const auto& [value, slot] : llvm::zip(call.args(), arguments_)) builder_.CreateStore(value, slot);
    builder_.CreateStore(site, return_site_);
    builder_.CreateCondBr(builder_.CreateICmpULT(move_depth(1), builder_.getInt32(depth)), start_, too_deep);
    builder_.SetInsertPoint(too_deep);
    refuse(*builder_.CreateUnreachable(), info_,
           "recursion that is more than " + std::to_string(depth) + " calls deep");
    call.eraseFromParent();
  }

  [[nodiscard]] std::uint64_t padded_size(const llvm::AllocaInst& local) const {
    return llvm::alignTo(function_.getDataLayout().getTypeAllocSize(local.getAllocatedType()),
                         std::max<std::uint64_t>(local.getAlign().value(), sizeof(Origin)));
  }

  [[nodiscard]] std::uint64_t depth_that_fits() const {
    std::uint64_t frame = 0;
    for (const llvm::AllocaInst* local : stacked_) frame += padded_size(*local);
    return std::clamp(stack_bytes / frame, least_depth, greatest_depth);
  }

  void give_each_call_a_copy(llvm::AllocaInst& local, std::uint64_t depth) {
    llvm::Type* const copy = llvm::ArrayType::get(builder_.getInt8Ty(), padded_size(local));
    local.setAllocatedType(llvm::ArrayType::get(copy, depth));
    llvm::DenseMap<llvm::Instruction*, llvm::Value*> addresses;  // A phi must get one value from each block.
    for (llvm::Use* use : llvm::to_vector(llvm::make_pointer_range(local.uses()))) {
      builder_.SetInsertPoint(needed_at(*use));
      llvm::Value*& address = addresses[needed_at(*use)];
      if (address == nullptr)
        address = builder_.CreateGEP(copy, &local, builder_.CreateLoad(builder_.getInt32Ty(), depth_));
      use->set(address);
    }
  }

  llvm::Function& function_;
  KernelInfo& info_;
  llvm::BasicBlock& entry_;
  llvm::IRBuilder<> builder_;
  llvm::BasicBlock* start_ = nullptr;
  llvm::AllocaInst* depth_ = nullptr;
  llvm::AllocaInst* result_ = nullptr;
  llvm::AllocaInst* return_site_ = nullptr;
  std::vector<llvm::AllocaInst*> arguments_;
  std::vector<llvm::AllocaInst*> stacked_;
};

/// The functions on cycles of calls, callees first.
std::vector<llvm::Function*> recursive_functions(llvm::Module& module) {
  llvm::CallGraph graph(module);
  std::vector<llvm::Function*> functions;
  for (auto component = llvm::scc_begin(&graph); !component.isAtEnd(); ++component) {
    if (!component.hasCycle()) continue;
    for (const llvm::CallGraphNode* node : *component)
      if (node->getFunction() != nullptr && !node->getFunction()->isVarArg())
        functions.push_back(node->getFunction());
  }
  return functions;
}

}  // namespace

void remove_recursion(llvm::Module& module, KernelInfo& info) {
  for (llvm::Function* function : recursive_functions(module)) {
    // That leaves it calling only itself, unless an earlier function of its cycle has taken the cycle in.
    inline_calls(*function);
    const auto is_inside = [&](const llvm::User* user) {
      return llvm::cast<llvm::Instruction>(user)->getFunction() == function;
    };
    if (llvm::none_of(function->users(), is_inside)) continue;
    promote_locals(*function, info);
    Unroller(*function, info).run();
  }
}

}  // namespace gridsan
