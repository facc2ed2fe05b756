#include "passes/refuse_unknown.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <algorithm>
#include <string>

#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"
#include "passes/object_tracer.hpp"

namespace gridsan {
namespace {

/// Empty if the call is supported.
std::string unsupported_call(const llvm::CallInst& call) {
  if (call.isInlineAsm()) return "inline assembly";
  const llvm::Function* const callee = call.getCalledFunction();
  if (callee == nullptr) return "a call of a function as if it had another type";
  if (is_arithmetic_call(&call) || call.getIntrinsicID() == llvm::Intrinsic::readcyclecounter) return {};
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

/// The text of a string literal, or nothing.
std::string literal(llvm::Value* pointer, const KernelInfo& info) {
  const llvm::Value* const base = base_of(pointer);
  if (intrinsic_of(base) != Intrinsic::object) return {};
  const ObjectInfo& object = info.objects[constant_operand(*llvm::cast<llvm::CallInst>(base), 0)];
  const auto variable = std::ranges::find(info.variables, object.index, &ProgramVariable::number);
  if (object.source != ObjectInfo::Source::program_variable || variable == info.variables.end()) return {};
  const llvm::StringRef bytes(reinterpret_cast<const char*>(variable->contents.data()),
                              variable->contents.size());
  return bytes.split('\0').first.str();
}

/// Deletes a hint to the optimiser, if that is what it is.
bool drop_hint(llvm::IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
    case llvm::Intrinsic::expect:
    case llvm::Intrinsic::expect_with_probability:
    case llvm::Intrinsic::launder_invariant_group:
    case llvm::Intrinsic::ptr_annotation: call.replaceAllUsesWith(call.getOperand(0)); break;
    case llvm::Intrinsic::is_constant:
    case llvm::Intrinsic::invariant_start:
      call.replaceAllUsesWith(llvm::Constant::getNullValue(call.getType()));
      break;
    case llvm::Intrinsic::invariant_end:
    case llvm::Intrinsic::assume:
    case llvm::Intrinsic::experimental_noalias_scope_decl:
    case llvm::Intrinsic::var_annotation:
    case llvm::Intrinsic::prefetch: break;
    default: return false;
  }
  call.eraseFromParent();
  return true;
}

void return_at(llvm::Instruction& instruction) {
  llvm::BasicBlock* const block = instruction.getParent();
  llvm::changeToUnreachable(&instruction);
  llvm::ReplaceInstWithInst(block->getTerminator(), llvm::ReturnInst::Create(block->getContext()));
}

/// Returns whether the block ends here.
bool halts(llvm::Instruction& instruction, KernelInfo& info) {
  auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  const Intrinsic intrinsic = intrinsic_of(&instruction);
  if (intrinsic == Intrinsic::halt) return true;
  if (call != nullptr && drop_hint(*call)) return false;
  if (call != nullptr &&
      llvm::is_contained({llvm::Intrinsic::trap, llvm::Intrinsic::debugtrap}, call->getIntrinsicID())) {
    halt_at(instruction, info, {.kind = SiteKind::trap, .name = "the kernel traps"});
  } else if (intrinsic == Intrinsic::assertion_failed) {
    const std::string condition = literal(instruction.getOperand(0), info);
    halt_at(instruction, info,
            {.kind = SiteKind::trap,
             .name = condition.empty() ? "an assertion fails" : "the assertion `" + condition + "` fails"});
  } else if (intrinsic == Intrinsic::unsupported) {
    refuse(instruction, info, literal(instruction.getOperand(0), info));
  } else if (intrinsic == Intrinsic::exit) {
    return_at(instruction);
  } else if (intrinsic == Intrinsic::bad_call) {
    halt_at(instruction, info, {.kind = SiteKind::bad_call});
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
