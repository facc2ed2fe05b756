#include "frontend/cuda/lower_calls.hpp"

#include <llvm/IR/Module.h>

#include <algorithm>
#include <string>
#include <vector>

#include "frontend/builtins/link_builtins.hpp"
#include "ir/intrinsics.hpp"
#include "ir/walks.hpp"

namespace gridsan::cuda {
namespace {

void replace(llvm::Instruction& instruction, llvm::Value* result) {
  instruction.replaceAllUsesWith(result);
  instruction.eraseFromParent();
}

/// Clang stores printf's values, in order, into a structure made for the one call. This takes them out again.
std::vector<llvm::Value*> unpack(llvm::AllocaInst& pack, llvm::CallInst& call) {
  std::vector<llvm::Value*> values;
  std::vector<llvm::StoreInst*> stores;
  for (llvm::Instruction* before = call.getPrevNode();
       stores.size() < pack.getAllocatedType()->getStructNumElements(); before = before->getPrevNode()) {
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(before)) stores.push_back(store);
  }
  for (llvm::StoreInst* store : llvm::reverse(stores)) {
    values.push_back(store->getValueOperand());
    store->eraseFromParent();
  }
  return values;
}

void lower_printf(llvm::CallInst& call) {
  std::vector<llvm::Value*> operands{call.getArgOperand(0)};
  if (!llvm::isa<llvm::ConstantPointerNull>(call.getArgOperand(1))) {
    auto* pack = llvm::dyn_cast<llvm::AllocaInst>(call.getArgOperand(1));
    const auto* type = pack != nullptr ? llvm::dyn_cast<llvm::StructType>(pack->getAllocatedType()) : nullptr;
    if (type == nullptr || !type->hasName() || !type->getName().starts_with("printf_args")) return;
    llvm::append_range(operands, unpack(*pack, call));
  }
  llvm::IRBuilder<> builder(&call);
  call_intrinsic(builder, Intrinsic::printf, builder.getInt32Ty(), operands);
  replace(call, builder.getInt32(operands.size() - 1));  // CUDA's printf counts values, not characters.
}

std::string builtin_for_intrinsic(const llvm::CallInst& call) {
  std::string name = "__" + call.getCalledFunction()->getName().str();
  std::ranges::replace(name, '.', '_');
  // Clang gives scoped minima and maxima no sign. Only the name of its header's function tells it, as in
  // __uAtomicMin_block.
  constexpr std::string_view atomic = "__llvm_nvvm_atomic_";
  if (name.starts_with(atomic) && name[atomic.size()] == 'm' && call.getFunction()->getName().contains("__u"))
    name.insert(atomic.size(), "u");
  return name;
}

/// Spreads a builtin's 64 bits over the 32-bit value and the predicate that its intrinsic gives.
llvm::Value* as_pair(llvm::IRBuilder<>& builder, llvm::Value* bits, llvm::Type* pair) {
  llvm::Value* const value =
      builder.CreateBitCast(builder.CreateTrunc(bits, builder.getInt32Ty()), pair->getStructElementType(0));
  llvm::Value* const predicate = builder.CreateTrunc(builder.CreateLShr(bits, 32), builder.getInt1Ty());
  return builder.CreateInsertValue(builder.CreateInsertValue(llvm::Constant::getNullValue(pair), value, 0),
                                   predicate, 1);
}

void lower_intrinsic(llvm::CallInst& call) {
  const std::string name = builtin_for_intrinsic(call);
  if (!has_builtin(name)) return;
  llvm::IRBuilder<> builder(&call);
  const bool gives_pair = call.getType()->isStructTy();
  auto* const type = llvm::FunctionType::get(gives_pair ? builder.getInt64Ty() : call.getType(),
                                             call.getFunctionType()->params(), false);
  llvm::Value* const result = builder.CreateCall(call.getModule()->getOrInsertFunction(name, type),
                                                 llvm::to_vector_of<llvm::Value*>(call.args()));
  replace(call, gives_pair ? as_pair(builder, result, call.getType()) : result);
}

/// Host headers call math functions by their plain names, where device headers would add `__nv_`.
void redirect_to_builtin(llvm::Function& function) {
  for (const char* prefix : {"__cuda_", "__nv_"}) {
    const std::string name = prefix + function.getName().str();
    if (!has_builtin(name)) continue;
    function.replaceAllUsesWith(
        function.getParent()->getOrInsertFunction(name, function.getFunctionType()).getCallee());
    return;
  }
}

}  // namespace

void lower_calls(llvm::Module& module) {
  for (llvm::Function* function : llvm::to_vector(llvm::make_pointer_range(module))) {
    if (!function->isDeclaration()) continue;
    if (function->getName() == "vprintf" && function->arg_size() == 2)
      for (llvm::CallInst* call : calls_to(*function)) lower_printf(*call);
    else if (function->isTargetIntrinsic())
      for (llvm::CallInst* call : calls_to(*function)) lower_intrinsic(*call);
    else
      redirect_to_builtin(*function);
    if (function->use_empty()) function->eraseFromParent();
  }
  link_builtins(module);
}

}  // namespace gridsan::cuda
