#include "passes/inline_calls.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <stdexcept>

#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

constexpr std::size_t most_instructions = 1'000'000;
constexpr std::size_t small_builtin = 40;

/// Inlines the calls of the functions that `wanted` picks, and those that they bring, short of recursion.
void inline_where(llvm::Function& step, llvm::function_ref<bool(const llvm::Function&)> wanted) {
  struct Frame {
    const llvm::Function* function;
    std::size_t caller;
  };
  std::vector<Frame> frames{{&step, 0}};
  const auto is_active = [&](const llvm::Function* function, std::size_t frame) {
    for (; frame != 0; frame = frames[frame].caller)
      if (frames[frame].function == function) return true;
    return function == &step;
  };

  // Taking the last call of a block first keeps the cost of splitting it small.
  std::vector<std::pair<llvm::CallBase*, std::size_t>> pending;
  for (llvm::Instruction& instruction : llvm::instructions(step))
    if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) pending.emplace_back(call, 0);
  std::size_t size = 0;
  while (!pending.empty()) {
    const auto [call, frame] = pending.back();
    pending.pop_back();
    const llvm::Function* const callee = call->getCalledFunction();
    if (callee == nullptr || callee->isDeclaration() || !wanted(*callee) || is_active(callee, frame))
      continue;
    size += callee->getInstructionCount();
    if (size > most_instructions) throw std::runtime_error("it is too large once its calls are inlined");
    llvm::InlineFunctionInfo result;
    if (!llvm::InlineFunction(*call, result, false, nullptr, /*InsertLifetime=*/false).isSuccess()) continue;
    frames.push_back({callee, frame});
    for (llvm::CallBase* brought : result.InlinedCallSites) pending.emplace_back(brought, frames.size() - 1);
  }
}

}  // namespace

void inline_calls(llvm::Function& step) {
  inline_where(step, [](const llvm::Function& callee) { return !is_pure(callee); });
}

void inline_small_builtins(llvm::Function& step) {
  inline_where(step, [](const llvm::Function& callee) {
    return !callee.hasFnAttribute(llvm::Attribute::Cold) && callee.getInstructionCount() <= small_builtin;
  });
}

}  // namespace gridsan
