#include "passes/place_probes.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <map>
#include <tuple>

#include "abi/probe.hpp"
#include "ir/sites.hpp"
#include "passes/object_tracer.hpp"

namespace gridsan {
namespace {

/// Odd, and with no pattern, so that the laps of nested loops do not add up to equal digests.
constexpr std::uint64_t digest_factor = 0x9e3779b97f4a7c15;

unsigned call_depth(const llvm::DILocation* frame) {
  unsigned depth = 0;
  for (; frame != nullptr; frame = frame->getInlinedAt()) ++depth;
  return depth;
}

/// Passes its operands on to the engine. Inside it, `instrument` does not take that for the kernel's doing.
llvm::Function* make_relay(llvm::Module& module) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::FunctionType* const type =
      llvm::FunctionType::get(builder.getVoidTy(),
                              {builder.getPtrTy(), builder.getInt32Ty(), builder.getInt32Ty(),
                               builder.getInt64Ty(), builder.getInt64Ty()},
                              false);
  auto* const relay =
      llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, "gridsan.probe", module);
  relay->addFnAttr(llvm::Attribute::NoUnwind);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", relay));
  static_assert(offsetof(GroupState, call) == 0);
  builder.CreateCall(type, builder.CreateLoad(builder.getPtrTy(), relay->getArg(0)),
                     llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(relay->args())));
  builder.CreateRetVoid();
  return relay;
}

class ProbePlacer {
 public:
  ProbePlacer(llvm::Function& step, KernelInfo& info)
      : step_(step),
        info_(info),
        tree_(step),
        loops_(tree_),
        builder_(step.getContext()),
        relay_(make_relay(*step.getParent())),
        accesses_site_(add_site(info, {}, {.kind = SiteKind::observe})) {}

  void run() {
    for (llvm::Loop* loop : loops_.getLoopsInPreorder()) count_laps(*loop);
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&step_)) {
      const auto original = llvm::to_vector(llvm::make_pointer_range(*block));
      bool has_accesses = false;
      for (llvm::Instruction* instruction : original) {
        if (llvm::isa<llvm::PHINode, llvm::UnreachableInst>(instruction)) continue;
        builder_.SetInsertPoint(instruction);
        probe_lines(*instruction);
        const bool is_access = !pointer_uses(*instruction).empty() && !argument_offset(*instruction, info_);
        if (is_access && !std::exchange(has_accesses, true))
          probe(accesses_site_, loops_.getLoopFor(block), number_of(Probe::accesses));
      }
      probe_branch(*block->getTerminator());
    }
  }

 private:
  struct Line {
    SiteId site = 0;
    llvm::SmallVector<const llvm::BasicBlock*, 2> probed_in;
  };

  /// A loop's digest starts from that of the loop around it, and grows by one with each lap.
  void count_laps(llvm::Loop& loop) {
    llvm::BasicBlock* const header = loop.getHeader();
    llvm::PHINode* const digest = llvm::PHINode::Create(builder_.getInt64Ty(), 2, "", header->begin());
    llvm::DenseMap<llvm::BasicBlock*, llvm::Value*> brought;  // A block that comes twice brings one value.
    for (llvm::BasicBlock* from : llvm::predecessors(header)) {
      llvm::Value*& value = brought[from];
      llvm::IRBuilder<> builder(from->getTerminator());
      builder.SetCurrentDebugLocation({});
      if (value == nullptr) {
        value = loop.contains(from)
                    ? builder.CreateAdd(digest, builder.getInt64(1))
                    : builder.CreateMul(digest_of(loop.getParentLoop()), builder.getInt64(digest_factor));
      }
      digest->addIncoming(value, from);
    }
    digests_[&loop] = digest;
  }

  llvm::Value* digest_of(const llvm::Loop* loop) {
    return loop != nullptr ? digests_.at(loop) : builder_.getInt64(0);
  }

  llvm::Value* number_of(Probe probe) { return builder_.getInt64(static_cast<std::uint64_t>(probe)); }

  void probe(SiteId site, const llvm::Loop* loop, llvm::Value* what) {
    builder_.CreateCall(relay_,
                        {step_.getArg(0), builder_.getInt32(site), step_.getArg(1), digest_of(loop), what});
  }

  [[nodiscard]] bool is_users(const llvm::DILocation* frame) const {
    return frame != nullptr && frame->getLine() != 0 &&
           info_.user_files.contains(std::string_view(frame->getFilename()));
  }

  /// A line that calls a function is run once, however many laps that function's loops have.
  [[nodiscard]] const llvm::Loop* loop_around(const llvm::DILocation* frame,
                                              const llvm::BasicBlock* block) const {
    const llvm::Loop* loop = loops_.getLoopFor(block);
    while (loop != nullptr && call_depth(loop->getStartLoc().get()) > call_depth(frame))
      loop = loop->getParentLoop();
    return loop;
  }

  void probe_lines(const llvm::Instruction& instruction) {
    const llvm::BasicBlock* const block = instruction.getParent();
    for (const llvm::DILocation* frame = instruction.getDebugLoc().get(); frame != nullptr;
         frame = frame->getInlinedAt()) {
      if (!is_users(frame)) continue;
      const llvm::Loop* const loop = loop_around(frame, block);
      Line& line = lines_[{frame->getFile(), frame->getLine(), frame->getInlinedAt(), loop}];
      if (llvm::any_of(line.probed_in, [&](const auto* earlier) { return tree_.dominates(earlier, block); }))
        continue;
      if (line.site == 0) line.site = add_site(info_, frame, {.kind = SiteKind::observe});
      line.probed_in.push_back(block);
      probe(line.site, loop, number_of(Probe::line));
    }
  }

  /// Cases that lead to one block are one way.
  llvm::Value* way_of(llvm::SwitchInst& choice) {
    llvm::SmallVector<const llvm::BasicBlock*> ways{choice.getDefaultDest()};
    llvm::Value* way = builder_.getInt64(0);
    for (const auto& each : choice.cases()) {
      if (!llvm::is_contained(ways, each.getCaseSuccessor())) ways.push_back(each.getCaseSuccessor());
      way = builder_.CreateSelect(builder_.CreateICmpEQ(choice.getCondition(), each.getCaseValue()),
                                  builder_.getInt64(llvm::find(ways, each.getCaseSuccessor()) - ways.begin()),
                                  way);
    }
    return way;
  }

  void probe_branch(llvm::Instruction& branch) {
    if (branch.getNumSuccessors() < 2 || !is_users(branch.getDebugLoc().get())) return;
    builder_.SetInsertPoint(&branch);
    auto* const choice = llvm::dyn_cast<llvm::SwitchInst>(&branch);
    llvm::Value* const way = choice != nullptr
                                 ? way_of(*choice)
                                 : builder_.CreateZExt(branch.getOperand(0), builder_.getInt64Ty());
    probe(add_site(info_, branch.getDebugLoc(), {.kind = SiteKind::observe}),
          loops_.getLoopFor(branch.getParent()), builder_.CreateAdd(way, number_of(Probe::branch)));
  }

  llvm::Function& step_;
  KernelInfo& info_;
  llvm::DominatorTree tree_;
  llvm::LoopInfo loops_;
  llvm::IRBuilder<> builder_;
  llvm::Function* relay_;
  SiteId accesses_site_;
  llvm::DenseMap<const llvm::Loop*, llvm::Value*> digests_;
  /// By file, line, the call that leads to it, and the loop around it.
  std::map<std::tuple<const llvm::DIFile*, unsigned, const llvm::DILocation*, const llvm::Loop*>, Line>
      lines_;
};

}  // namespace

void place_probes(llvm::Function& step, KernelInfo& info) { ProbePlacer(step, info).run(); }

}  // namespace gridsan
