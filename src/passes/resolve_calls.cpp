#include "passes/resolve_calls.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>

#include "abi/addresses.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan {

void resolve_call(llvm::CallInst& call, const std::vector<llvm::Function*>& candidates) {
  for (llvm::Function* candidate : candidates)
    if (candidate->getFunctionType() == call.getFunctionType())
      llvm::promoteCallWithIfThenElse(call, candidate);
  llvm::IRBuilder<> builder(&call);
  call_intrinsic(builder, Intrinsic::bad_call, builder.getVoidTy());
  if (!call.use_empty()) call.replaceAllUsesWith(llvm::Constant::getNullValue(call.getType()));
  call.eraseFromParent();
}

void number_functions(llvm::Module& module) {
  llvm::Type* const word = llvm::Type::getInt64Ty(module.getContext());
  for (const auto [number, function] : llvm::enumerate(module)) {
    llvm::Constant* const address = llvm::ConstantExpr::getIntToPtr(
        llvm::ConstantInt::get(word, addresses::of_function(number)), function.getType());
    function.replaceUsesWithIf(address, [](const llvm::Use& use) {
      const auto* const call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
      return call == nullptr || !call->isCallee(&use);
    });
  }
}

}  // namespace gridsan
