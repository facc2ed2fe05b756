#include "frontend/sycl/lower_local_memory.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "frontend/sycl/marks.hpp"
#include "frontend/sycl/shared_variables.hpp"
#include "ir/walks.hpp"

namespace gridsan::sycl {
namespace {

constexpr llvm::StringLiteral holder_metadata = "gridsan.holder";

/// The variable that the call's statement stores to, if any.
const llvm::DILocalVariable* holder_of(const llvm::CallBase& call) {
  for (const llvm::Instruction* next = &call; next != nullptr; next = next->getNextNode()) {
    const llvm::Value* address = nullptr;
    if (const auto* const store = llvm::dyn_cast<llvm::StoreInst>(next)) address = store->getPointerOperand();
    if (const auto* const copy = llvm::dyn_cast<llvm::MemCpyInst>(next)) address = copy->getRawDest();
    if (address == nullptr) continue;
    const auto* const local = llvm::dyn_cast<llvm::AllocaInst>(llvm::getUnderlyingObject(address));
    if (local == nullptr) break;
    if (const llvm::DILocalVariable* const variable = variable_in(*local)) return variable;
  }
  return nullptr;
}

/// Those that lead to `function`, each after all that call it but for recursion; and then itself.
void list_callers(llvm::Function& function, llvm::SmallPtrSetImpl<llvm::Function*>& seen,
                  std::vector<llvm::Function*>& list) {
  if (!seen.insert(&function).second) return;
  for (llvm::CallBase* call : calls_to<llvm::CallBase>(function))
    list_callers(*call->getFunction(), seen, list);
  list.push_back(&function);
}

/// Inlines all that leads to `allocator`, and notes on each of its calls which variable gets the result.
void spread_calls(llvm::Function& allocator) {
  llvm::SmallPtrSet<llvm::Function*, 8> seen;
  std::vector<llvm::Function*> callers;
  list_callers(allocator, seen, callers);
  for (llvm::Function* function : llvm::drop_begin(llvm::reverse(callers))) {
    for (llvm::CallBase* call : calls_to<llvm::CallBase>(*function)) {
      if (call->getFunction() == function) continue;
      auto* const holder = const_cast<llvm::DILocalVariable*>(holder_of(*call));
      const bool is_users = call->getDebugLoc() && !is_in_headers(*call->getDebugLoc()->getScope());
      llvm::InlineFunctionInfo result;
      if (!llvm::InlineFunction(*call, result, false, nullptr, /*InsertLifetime=*/false).isSuccess())
        continue;
      for (llvm::CallBase* brought : result.InlinedCallSites)
        if (is_users && brought->getCalledFunction() == &allocator && !brought->hasMetadata(holder_metadata))
          brought->setMetadata(holder_metadata, holder);
    }
  }
}

void replace_by_variable(llvm::CallBase& call) {
  const auto operand = [&](unsigned index) {
    return llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue();
  };
  const std::uint64_t bytes = operand(0);
  const std::uint64_t alignment = operand(1);
  const std::uint64_t element_bytes = operand(2);

  llvm::Type* const element =
      llvm::StructType::get(llvm::ArrayType::get(llvm::Type::getInt8Ty(call.getContext()), element_bytes));
  llvm::GlobalVariable* const shared =
      add_shared(*call.getModule(), llvm::ArrayType::get(element, bytes / element_bytes), "memory");
  shared->setAlignment(llvm::Align(alignment));
  if (const auto* const holder = llvm::cast_or_null<llvm::DILocalVariable>(call.getMetadata(holder_metadata)))
    name_after(*shared, *holder);
  call.replaceAllUsesWith(llvm::ConstantExpr::getAddrSpaceCast(shared, call.getType()));
  call.eraseFromParent();
}

}  // namespace

void lower_local_memory(llvm::Module& module) {
  llvm::Function* const allocator = module.getFunction("__gridsan_new_local");
  if (allocator == nullptr) return;
  spread_calls(*allocator);
  for (llvm::CallBase* call : calls_to<llvm::CallBase>(*allocator)) replace_by_variable(*call);
  allocator->eraseFromParent();
}

}  // namespace gridsan::sycl
