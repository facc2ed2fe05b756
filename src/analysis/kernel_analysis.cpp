#include "analysis/kernel_analysis.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "analysis/prover.hpp"
#include "analysis/survey_inputs.hpp"
#include "ir/bitcode.hpp"
#include "ir/expected.hpp"
#include "ir/intrinsics.hpp"
#include "ir/walks.hpp"
#include "passes/extract_kernel.hpp"
#include "passes/pipeline.hpp"

namespace gridsan {
namespace {

constexpr std::size_t longest_inlined_builtin = 24;

/// The passes drop an assumption, but keep a trap. Returns whether there were any.
bool assert_assumptions(llvm::Module& module) {
  std::vector<llvm::AssumeInst*> assumptions;
  for (llvm::Function& function : module)
    if (!is_pure(function)) llvm::append_range(assumptions, all_in<llvm::AssumeInst>(function));
  llvm::erase_if(assumptions,
                 [](llvm::AssumeInst* each) { return llvm::isa<llvm::Constant>(each->getOperand(0)); });
  for (llvm::AssumeInst* assumption : assumptions) {
    llvm::IRBuilder<> builder(assumption);
    builder.SetInsertPoint(llvm::SplitBlockAndInsertIfElse(assumption->getOperand(0), assumption, true));
    builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
    assumption->eraseFromParent();
  }
  return !assumptions.empty();
}

/// Lets the solver see what `min` and its like do.
void inline_integer_builtins(llvm::Function& step) {
  for (std::vector pending = all_in<llvm::CallBase>(step); !pending.empty();) {
    llvm::CallBase* const call = pending.back();
    pending.pop_back();
    const llvm::Function* const callee = call->getCalledFunction();
    if (callee == nullptr || !is_pure(*callee) || callee->size() != 1 ||
        !call->getType()->isIntOrIntVectorTy() || callee->getInstructionCount() > longest_inlined_builtin ||
        llvm::any_of(callee->front(),
                     [](const llvm::Instruction& each) { return each.mayReadOrWriteMemory(); }))
      continue;
    llvm::InlineFunctionInfo result;
    llvm::InlineFunction(*call, result);
    llvm::append_range(pending, result.InlinedCallSites);
  }
}

/// What a lane or a member that is taken out was put in as; or null.
llvm::Value* inserted_value(llvm::Instruction& instruction) {
  if (auto* const member = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction))
    return llvm::FindInsertedValue(unmarked(member->getAggregateOperand()), member->getIndices());
  auto* const lane = llvm::dyn_cast<llvm::ExtractElementInst>(&instruction);
  const auto* const index =
      lane != nullptr ? llvm::dyn_cast<llvm::ConstantInt>(lane->getIndexOperand()) : nullptr;
  return index != nullptr
             ? llvm::findScalarElement(unmarked(lane->getVectorOperand()), index->getLimitedValue(~0U))
             : nullptr;
}

/// Leaves what the kernel's effects depend on. A vector of ids is not read along the axes that go unused.
void drop_idle_values(llvm::Function& step) {
  llvm::SetVector<llvm::Instruction*> live;
  for (llvm::Instruction& instruction : llvm::instructions(step)) {
    if (llvm::Value* const inserted = inserted_value(instruction)) instruction.replaceAllUsesWith(inserted);
    const bool is_idle = is_function_of_operands(instruction) || llvm::isa<llvm::PHINode>(instruction) ||
                         llvm::is_contained({Intrinsic::query, Intrinsic::narrow, Intrinsic::unwritten},
                                            intrinsic_of(&instruction));
    if (!is_idle) live.insert(&instruction);
  }
  for (std::size_t next = 0; next < live.size(); ++next)
    for (llvm::Value* operand : live[next]->operand_values())
      if (auto* const source = llvm::dyn_cast<llvm::Instruction>(operand)) live.insert(source);
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(step))) {
    if (live.contains(&instruction)) continue;
    if (!instruction.use_empty())
      instruction.replaceAllUsesWith(llvm::PoisonValue::get(instruction.getType()));
    instruction.eraseFromParent();
  }
}

}  // namespace

struct KernelAnalysis::State {
  const KernelModule& source;
  KernelSignature signature;
  std::string asserting_bitcode;  ///< Empty if the kernel assumes nothing.
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  KernelInfo info;
  std::optional<KernelGraph> graph;
  KernelFacts facts;
  std::optional<Prover> prover;
};

KernelAnalysis::KernelAnalysis(const KernelModule& module, std::size_t kernel)
    : state_(new State{
          .source = module, .signature = module.kernels.at(kernel), .context = llvm::LLVMContext()}) {
  State& state = *state_;
  state.context.setDiscardValueNames(true);
  state.module = checked(llvm::getLazyBitcodeModule({module.bitcode, ""}, state.context));
  // This loads what the kernel can reach, and no more.
  KernelInfo ignored;
  extract_kernel(*state.module, state.signature, ignored).eraseFromParent();
  if (assert_assumptions(*state.module)) state.asserting_bitcode = bitcode_of(*state.module);

  for (const auto& [file, text] : module.sources) state.info.user_files.insert(file);
  prepare_kernel(*state.module, module, state.signature, {}, state.info);
  llvm::Function& step = *state.module->getFunction(step_function_name);
  inline_integer_builtins(step);
  drop_idle_values(step);
  state.facts = survey_inputs(state.graph.emplace(step, state.info, state.signature));
}

KernelAnalysis::~KernelAnalysis() = default;

const KernelFacts& KernelAnalysis::facts() const { return state_->facts; }

KernelModule KernelAnalysis::for_replays() const {
  return {.bitcode = state_->asserting_bitcode.empty() ? state_->source.bitcode : state_->asserting_bitcode,
          .kernels = {state_->signature},
          .sources = state_->source.sources};
}

Proof KernelAnalysis::prove(const LaunchLimits& limits, const std::function<bool()>& has_time) {
  return state_->prover.emplace(*state_->graph, state_->facts, limits).prove(has_time);
}

void KernelAnalysis::suggest(const Doubt& doubt, Reach reach, bool wants_stayers,
                             const std::function<bool()>& has_time,
                             const std::function<bool(const Candidate&)>& is_enough) {
  state_->prover->suggest(doubt, reach, wants_stayers, has_time, is_enough);
}

}  // namespace gridsan
