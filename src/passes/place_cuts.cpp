#include "passes/place_cuts.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <optional>

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "ir/llvm_passes.hpp"
#include "ir/sites.hpp"
#include "passes/loop_shape.hpp"
#include "passes/object_tracer.hpp"
#include "passes/program_order.hpp"

namespace gridsan {
namespace {

/// An innermost loop with no more laps than this needs no fuel.
constexpr unsigned few_laps = 256;

/// The site of a cut, without its place.
std::optional<Site> describe_cut(const llvm::Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  switch (intrinsic_of(&instruction)) {
    case Intrinsic::barrier:
      return Site{.kind = SiteKind::barrier, .team = constant_operand<GridsanTeam>(*call, 0)};
    case Intrinsic::collective:
      return Site{.kind = SiteKind::collective,
                  .op = constant_operand<GridsanOperator>(*call, 2),
                  .type = constant_operand<GridsanType>(*call, 3),
                  .team = constant_operand<GridsanTeam>(*call, 0),
                  .collective = constant_operand<GridsanCollective>(*call, 1)};
    case Intrinsic::group_copy:
      return Site{.kind = SiteKind::group_copy, .value = {.lane_bytes = constant_operand(*call, 2)}};
    case Intrinsic::lap: return Site{.kind = SiteKind::reconverge, .team = gridsan_team_active_lanes};
    case Intrinsic::group_wait: return Site{.kind = SiteKind::group_wait};
    default: return std::nullopt;
  }
}

bool has_cut(const llvm::BasicBlock& block) {
  return llvm::any_of(
      block, [](const llvm::Instruction& instruction) { return describe_cut(instruction).has_value(); });
}

bool has_barrier(const llvm::BasicBlock& block) {
  return llvm::any_of(block, [](const llvm::Instruction& instruction) {
    const std::optional<Site> cut = describe_cut(instruction);
    return cut && cut->team != gridsan_team_active_lanes;
  });
}

bool needs_active_lanes(const llvm::BasicBlock* block) {
  return llvm::any_of(*block, [](const llvm::Instruction& instruction) {
    const std::optional<Site> cut = describe_cut(instruction);
    return cut && cut->team == gridsan_team_active_lanes;
  });
}

bool reads_the_clock(const llvm::Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::readcyclecounter;
}

void note_progress_before(llvm::Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  call_intrinsic(builder, Intrinsic::watch, builder.getVoidTy(), {builder.getFalse(), builder.getTrue()});
}

/// Records in each thread the branch after which it could meet no other, and hands that to `leave`.
void mark_exits(llvm::Function& step, KernelInfo& info) {
  llvm::df_iterator_default_set<llvm::BasicBlock*> before_a_cut;
  for (llvm::BasicBlock& block : step)
    if (has_barrier(block)) llvm::for_each(llvm::inverse_depth_first_ext(&block, before_a_cut), [](auto*) {});

  llvm::IRBuilder<> builder(&step.getEntryBlock().front());
  llvm::AllocaInst* const exit = builder.CreateAlloca(builder.getInt32Ty());
  builder.CreateStore(builder.getInt32(add_site(info, {}, {.kind = SiteKind::exit})), exit);
  for (llvm::BasicBlock& block : step) {
    builder.SetInsertPoint(block.getTerminator());
    // Of the branches that could have led it there, the last one that a thread takes is the one that did.
    const bool may_leave =
        before_a_cut.contains(&block) &&
        llvm::any_of(llvm::successors(&block), [&](auto* next) { return !before_a_cut.contains(next); });
    if (may_leave && block.getSingleSuccessor() == nullptr)
      builder.CreateStore(
          builder.getInt32(add_site(info, block.getTerminator()->getDebugLoc(), {.kind = SiteKind::exit})),
          exit);
    if (llvm::isa<llvm::ReturnInst>(block.getTerminator()))
      call_intrinsic(builder, Intrinsic::leave, builder.getVoidTy(),
                     builder.CreateLoad(builder.getInt32Ty(), exit));
  }
  llvm::DominatorTree tree(step);
  llvm::PromoteMemToReg(exit, tree);
}

void keep_lanes_in_step(llvm::Function& step, KernelInfo& info) {
  // Lanes of one subgroup then race harmlessly, and must not hide those that do harm.
  info.has_fine_ordering = true;
  ObjectTracer tracer(info);
  for (llvm::Instruction& access : llvm::instructions(step)) {
    if (!access.isVolatile()) continue;
    const Provenance provenance = tracer.trace(llvm::getLoadStorePointerOperand(&access));
    llvm::IRBuilder<> builder(&access);
    if (!provenance.is_traced || provenance.space == Space::shared)
      call_intrinsic(builder, Intrinsic::lap, builder.getVoidTy());
  }
}

void make_loops_natural(llvm::Function& step) {
  const llvm::DominatorTree tree(step);
  const llvm::LoopInfo loops(tree);
  llvm::ReversePostOrderTraversal<const llvm::Function*> order(&step);
  if (llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops))
    run_llvm_passes(step, "lower-switch,fix-irreducible");
}

class CutPlacer {
 public:
  CutPlacer(llvm::Function& step, KernelInfo& info) : step_(step), info_(info), tree_(step), loops_(tree_) {}

  void run() {
    const auto loops = loops_.getLoopsInPreorder();
    for (llvm::Loop* loop : loops) {
      sites_[loop] = add_site(info_, loop->getStartLoc(),
                              {.kind = SiteKind::loop, .loop = sites_.lookup(loop->getParentLoop())});
      give_own_latch(*loop);
    }
    // All loops are judged before any is changed.
    const std::vector<std::optional<SiteKind>> lap_ends = choose_lap_ends(loops);
    for (const auto& [loop, lap_end] : llvm::zip(loops, lap_ends))
      if (lap_end) end_laps(*loop, *lap_end);
    number_cuts();
  }

 private:
  /// A block that only jumps back. LLVM's own simplification may split a loop in two, and miscount its laps.
  void give_own_latch(llvm::Loop& loop) {
    llvm::SmallVector<llvm::BasicBlock*> latches;
    loop.getLoopLatches(latches);
    const llvm::SmallSetVector<llvm::BasicBlock*, 4> distinct(llvm::from_range, latches);
    llvm::SplitBlockPredecessors(loop.getHeader(), distinct.getArrayRef(), "", &tree_, &loops_);
  }

  std::vector<std::optional<SiteKind>> choose_lap_ends(llvm::ArrayRef<llvm::Loop*> loops) {
    const llvm::TargetLibraryInfoImpl no_library(step_.getParent()->getTargetTriple());
    llvm::TargetLibraryInfo library(no_library);
    llvm::AssumptionCache assumptions(step_);
    llvm::ScalarEvolution evolution(step_, library, assumptions, tree_, loops_);

    std::vector<std::optional<SiteKind>> lap_ends;
    for (const llvm::Loop* loop : loops) {
      const unsigned most_laps = loop->isInnermost() ? evolution.getSmallConstantMaxTripCount(loop) : 0;
      const bool is_short = most_laps != 0 && most_laps <= few_laps;
      const bool always_stops = llvm::any_of(loop->blocks(), [&](const llvm::BasicBlock* block) {
        return tree_.dominates(block, loop->getLoopLatch()) && has_cut(*block);
      });
      if (!is_short && is_wait_loop(*loop, tree_))
        lap_ends.emplace_back(SiteKind::wait);
      else if (llvm::any_of(loop->blocks(), needs_active_lanes))
        lap_ends.emplace_back(SiteKind::reconverge);
      else
        lap_ends.push_back(is_short || always_stops ? std::nullopt : std::optional(SiteKind::loop));
    }
    return lap_ends;
  }

  void end_laps(llvm::Loop& loop, SiteKind kind) {
    if (kind == SiteKind::wait) watch(loop);
    llvm::IRBuilder<> builder(loop.getLoopLatch()->getTerminator());
    if (kind == SiteKind::loop) {
      call_intrinsic(builder, Intrinsic::poll, builder.getVoidTy(), builder.getInt32(sites_[&loop]));
      return;
    }
    Site site = info_.sites[sites_[&loop]];
    site.kind = kind;
    site.team = gridsan_team_active_lanes;
    laps_[call_intrinsic(builder, Intrinsic::lap, builder.getVoidTy())] = std::move(site);
  }

  /// Has the loop say when it does anything that another lap would not repeat.
  void watch(llvm::Loop& loop) {
    info_.has_wait_loops = true;
    llvm::BasicBlock* const latch = loop.getLoopLatch();
    llvm::IRBuilder<> builder(latch->getTerminator());
    for (llvm::PHINode& carried : loop.getHeader()->phis())
      if (steers(carried, loop))
        call_intrinsic(builder, Intrinsic::watch, builder.getVoidTy(),
                       {&carried, carried.getIncomingValueForBlock(latch)});
    for (llvm::BasicBlock* block : loop.blocks()) {
      for (llvm::Instruction& instruction : *block) {
        if (llvm::isa<llvm::StoreInst>(instruction)) set_tag(instruction, Tag::watched);
        if (reads_the_clock(instruction)) note_progress_before(instruction);
      }
    }

    llvm::SmallVector<llvm::BasicBlock*> exits;
    loop.getUniqueExitBlocks(exits);
    for (llvm::BasicBlock* exit : exits) note_progress_before(*exit->getFirstInsertionPt());
  }

  void number_cuts() {
    std::uint32_t count = 0;
    for (llvm::BasicBlock* block : program_order(step_, loops_)) {
      for (llvm::Instruction& instruction : llvm::make_early_inc_range(*block)) {
        const bool is_lap = laps_.contains(&instruction);
        std::optional<Site> site = is_lap ? laps_.lookup(&instruction) : describe_cut(instruction);
        if (!site) continue;
        site->region = ++count;
        site->loop = sites_.lookup(loops_.getLoopFor(block));
        llvm::IRBuilder<> builder(&instruction);
        llvm::Value* const laps =
            site->team <= gridsan_team_subgroup ? digest_laps(builder) : builder.getInt32(0);
        const SiteId id =
            add_site(info_, is_lap ? llvm::DebugLoc() : instruction.getDebugLoc(), std::move(*site));
        attach_cut(llvm::cast<llvm::CallInst>(instruction), {id, laps});
      }
    }
  }

  llvm::Value* digest_laps(llvm::IRBuilder<>& builder) {
    const llvm::BasicBlock* const block = builder.GetInsertBlock();
    llvm::Value* digest = builder.getInt32(0);
    for (llvm::Loop* loop = loops_.getLoopFor(block); loop != nullptr; loop = loop->getParentLoop()) {
      // Threads that meet on every lap have the same count.
      if (tree_.dominates(block, loop->getLoopLatch())) continue;
      digest = builder.CreateAdd(builder.CreateMul(digest, builder.getInt32(0x9e3779b1)), lap_counter(*loop));
    }
    return digest;
  }

  llvm::Value* lap_counter(llvm::Loop& loop) {
    llvm::PHINode*& counter = counters_[&loop];
    if (counter != nullptr) return counter;
    llvm::IRBuilder<> builder(loop.getHeader(), loop.getHeader()->begin());
    counter = builder.CreatePHI(builder.getInt32Ty(), 2);
    builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
    llvm::Value* const next = builder.CreateAdd(counter, builder.getInt32(1));
    for (llvm::BasicBlock* from : llvm::predecessors(loop.getHeader()))
      counter->addIncoming(loop.contains(from) ? next : builder.getInt32(0), from);
    return counter;
  }

  llvm::Function& step_;
  KernelInfo& info_;
  llvm::DominatorTree tree_;
  llvm::LoopInfo loops_;
  llvm::DenseMap<const llvm::Loop*, SiteId> sites_;
  llvm::DenseMap<const llvm::Loop*, llvm::PHINode*> counters_;
  llvm::DenseMap<const llvm::Instruction*, Site> laps_;
};

}  // namespace

void place_cuts(llvm::Function& step, const CodeRules& rules, KernelInfo& info) {
  if (rules.lockstep_lanes) keep_lanes_in_step(step, info);
  make_loops_natural(step);
  CutPlacer(step, info).run();
  mark_exits(step, info);
}

}  // namespace gridsan
