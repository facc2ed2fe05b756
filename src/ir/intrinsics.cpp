#include "ir/intrinsics.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <array>
#include <string>

#include "ir/kernel_module.hpp"

namespace gridsan {
namespace {

struct Description {
  Intrinsic intrinsic;
  llvm::StringLiteral name;
  unsigned constant_operands = 0;  ///< A bit for each.
};

constexpr llvm::StringLiteral prefix = "__gridsan_";

constexpr std::array descriptions{
    Description{Intrinsic::query, "query", 0b1},
    Description{Intrinsic::barrier, "barrier", 0b1},
    Description{Intrinsic::fence, "fence"},
    Description{Intrinsic::atomic, "atomic", 0b110},
    Description{Intrinsic::collective, "collective", 0b1111},
    Description{Intrinsic::group_copy, "group_copy", 0b100},
    Description{Intrinsic::group_wait, "group_wait"},
    Description{Intrinsic::image_read, "image_read", 0b11000},
    Description{Intrinsic::image_write, "image_write", 0b1000},
    Description{Intrinsic::image_query, "image_query"},
    Description{Intrinsic::space, "space"},
    Description{Intrinsic::printf, "printf"},
    Description{Intrinsic::lane_mask, "lane_mask"},
    Description{Intrinsic::shared_address, "shared_address"},
    Description{Intrinsic::shared_pointer, "shared_pointer"},
    Description{Intrinsic::allocate, "allocate"},
    Description{Intrinsic::free, "free"},
    Description{Intrinsic::assertion_failed, "assertion_failed"},
    Description{Intrinsic::unsupported, "unsupported"},
    Description{Intrinsic::exit, "exit"},
    Description{Intrinsic::element, "element", 0b10},
    Description{Intrinsic::bad_element, "bad_element"},
    Description{Intrinsic::bad_call, "bad_call"},
    Description{Intrinsic::object, "object"},
    Description{Intrinsic::unwritten, "unwritten"},
    Description{Intrinsic::unwritten_memory, "unwritten_memory"},
    Description{Intrinsic::forget, "forget"},
    Description{Intrinsic::read, "read"},
    Description{Intrinsic::pin, "pin"},
    Description{Intrinsic::narrow, "narrow"},
    Description{Intrinsic::watch, "watch"},
    Description{Intrinsic::poll, "poll"},
    Description{Intrinsic::lap, "lap"},
    Description{Intrinsic::halt, "halt"},
    Description{Intrinsic::leave, "leave"},
    Description{Intrinsic::stop, "stop"},
    Description{Intrinsic::is_wide, "is_wide"},
    Description{Intrinsic::quick_access, "quick_access"},
    Description{Intrinsic::require, "require"},
};

const Description& describe(Intrinsic intrinsic) {
  return *llvm::find_if(descriptions, [&](const Description& entry) { return entry.intrinsic == intrinsic; });
}

const llvm::Function* callee_of(const llvm::Value* value) {
  const auto* const call = llvm::dyn_cast<llvm::CallInst>(value);
  return call != nullptr ? call->getCalledFunction() : nullptr;
}

}  // namespace

Intrinsic intrinsic_of(const llvm::Value* value) {
  const llvm::Function* const callee = callee_of(value);
  if (callee == nullptr) return Intrinsic::none;
  llvm::StringRef name = callee->getName();
  if (!name.consume_front(prefix)) return Intrinsic::none;
  name = name.split('.').first;
  const auto* const found =
      llvm::find_if(descriptions, [&](const Description& entry) { return entry.name == name; });
  return found == descriptions.end() || !callee->isDeclaration() ? Intrinsic::none : found->intrinsic;
}

llvm::CallInst* call_intrinsic(llvm::IRBuilderBase& builder, Intrinsic intrinsic, llvm::Type* result,
                               llvm::ArrayRef<llvm::Value*> operands) {
  const auto types = llvm::map_to_vector(operands, [](llvm::Value* operand) { return operand->getType(); });
  auto* const type = llvm::FunctionType::get(result, types, false);
  // An intrinsic is declared once for each type that it is used with.
  std::string name = (prefix + describe(intrinsic).name + ".").str();
  llvm::raw_string_ostream(name) << *type;
  return builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type), operands);
}

std::vector<llvm::CallInst*> calls_of(llvm::Function& function, Intrinsic intrinsic) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (intrinsic_of(&instruction) == intrinsic) calls.push_back(llvm::cast<llvm::CallInst>(&instruction));
  return calls;
}

bool is_well_formed(const llvm::CallBase& call) {
  const unsigned required = describe(intrinsic_of(&call)).constant_operands;
  for (unsigned index = 0; required >> index != 0; ++index) {
    if ((required >> index & 1U) == 0) continue;
    if (index >= call.arg_size() || !llvm::isa<llvm::ConstantInt>(call.getArgOperand(index))) return false;
  }
  return true;
}

bool is_pure(const llvm::Function& function) { return function.hasFnAttribute(pure_attribute); }

bool is_arithmetic_call(const llvm::Value* value) {
  const llvm::Function* const callee = callee_of(value);
  if (callee == nullptr) return false;
  if (!callee->isIntrinsic()) return is_pure(*callee);
  return !callee->isTargetIntrinsic() && callee->isSpeculatable() && callee->doesNotAccessMemory() &&
         !callee->getReturnType()->isVoidTy() && !callee->getReturnType()->isPointerTy();
}

}  // namespace gridsan
