#include "passes/refuse_unknown.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <string>

#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"

namespace gridsan {
namespace {

/// Empty if the call is supported.
std::string unsupported_call(const llvm::CallInst& call) {
  if (call.isInlineAsm()) return "inline assembly";
  const llvm::Function* const callee = call.getCalledFunction();
  if (callee == nullptr) return "a call through a pointer, or to a function of another type";
  if (is_arithmetic_call(&call)) return {};
  const Intrinsic intrinsic = intrinsic_of(&call);
  if (intrinsic == Intrinsic::printf) {
    std::uint64_t lanes = 0;
    for (const llvm::Value* argument : call.args())
      lanes += shape_of(argument->getType(), call.getDataLayout()).lanes;
    return lanes > max_operands || call.hasByValArgument() ? "a printf of a struct, or of so many values"
                                                           : "";
  }
  if (intrinsic != Intrinsic::none && is_well_formed(call)) return {};
  const std::string name = "`" + llvm::demangle(callee->getName()) + "`";
  return callee->isDeclaration() ? "a call of " + name : "a recursive call of " + name;
}

std::string unsupported(const llvm::Instruction& instruction) {
  if (const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction)) return unsupported_call(*call);
  if (const auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
    return local->isStaticAlloca() ? "" : "a private array whose size is not constant";
  if (instruction.isAtomic()) return "this atomic operation";
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
    llvm::Type* const type = llvm::getLoadStoreType(&instruction);
    const bool is_packed = type->isVectorTy() && type->getScalarSizeInBits() % 8 != 0;
    return is_packed || shape_of(type, instruction.getDataLayout()).bytes() > max_value_bytes
               ? "an access to a vector of this type"
               : "";
  }
  const bool is_known = llvm::isa<llvm::UnaryOperator, llvm::BinaryOperator, llvm::CastInst, llvm::CmpInst,
                                  llvm::GetElementPtrInst, llvm::SelectInst, llvm::PHINode, llvm::FreezeInst,
                                  llvm::ExtractElementInst, llvm::InsertElementInst, llvm::ShuffleVectorInst,
                                  llvm::ExtractValueInst, llvm::InsertValueInst, llvm::BranchInst,
                                  llvm::SwitchInst, llvm::ReturnInst, llvm::UnreachableInst>(instruction);
  return is_known ? "" : std::string("the instruction `") + instruction.getOpcodeName() + "`";
}

/// Returns whether the rest of the block is gone.
bool halts(llvm::Instruction& instruction, KernelInfo& info) {
  const auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  const llvm::Intrinsic::ID id = call != nullptr ? call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
  if (id == llvm::Intrinsic::expect) instruction.replaceAllUsesWith(instruction.getOperand(0));
  if (id == llvm::Intrinsic::expect || id == llvm::Intrinsic::prefetch) {
    instruction.eraseFromParent();
    return false;
  }
  if (id == llvm::Intrinsic::trap || id == llvm::Intrinsic::debugtrap) {
    halt_at(instruction, info, {.kind = SiteKind::trap, .name = "the kernel traps"});
  } else if (llvm::isa<llvm::UnreachableInst>(instruction)) {
    halt_at(instruction, info,
            {.kind = SiteKind::trap, .name = "a thread gets to code that is marked unreachable"});
  } else if (std::string what = unsupported(instruction); !what.empty()) {
    refuse(instruction, info, std::move(what));
  } else {
    return false;
  }
  return true;
}

}  // namespace

void refuse_unknown(llvm::Function& step, KernelInfo& info) {
  for (llvm::BasicBlock& block : step)
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(block))
      if (halts(instruction, info)) break;
  llvm::EliminateUnreachableBlocks(step);
}

}  // namespace gridsan
