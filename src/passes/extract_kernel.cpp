#include "passes/extract_kernel.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <functional>
#include <stdexcept>

#include "ir/expected.hpp"
#include "ir/intrinsics.hpp"
#include "ir/walks.hpp"
#include "passes/resolve_calls.hpp"

namespace gridsan {
namespace {

/// The constants, globals among them, that `step` can reach. Loads each function on the way.
llvm::SetVector<llvm::Constant*> reachable_from(llvm::Function& step) {
  llvm::SetVector<llvm::Constant*> reached;
  reached.insert(&step);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (auto* const function = llvm::dyn_cast<llvm::Function>(reached[next]))
      checked(function->materialize());
    for_each_named(*reached[next],
                   [&](llvm::Constant& named, llvm::User& /*user*/) { reached.insert(&named); });
  }
  return reached;
}

std::vector<llvm::CallInst*> indirect_calls(const llvm::SetVector<llvm::Constant*>& reached) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Function* function :
       llvm::make_filter_range(llvm::map_range(reached, llvm::DynCastTo<llvm::Function>), std::identity()))
    for (llvm::Instruction& instruction : llvm::instructions(*function))
      if (auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call != nullptr && call->isIndirectCall())
        calls.push_back(call);
  return calls;
}

/// Like `reachable_from`, and resolves the calls through pointers on the way. Another kernel may have made
/// the pointer, so any function of the program whose address is taken can be the callee.
llvm::SetVector<llvm::Constant*> resolve_reachable(llvm::Function& step) {
  std::vector<llvm::Function*> candidates;
  for (bool is_loaded = false;; is_loaded = true) {
    llvm::SetVector<llvm::Constant*> reached = reachable_from(step);
    const std::vector<llvm::CallInst*> calls = indirect_calls(reached);
    if (calls.empty()) return reached;
    if (!is_loaded) {
      checked(step.getParent()->materializeAll());
      for (llvm::Function& function : *step.getParent())
        if (!function.isDeclaration() && function.hasAddressTaken(nullptr, false, true, true))
          candidates.push_back(&function);
    }
    for (llvm::CallInst* call : calls) resolve_call(*call, candidates);
  }
}

}  // namespace

llvm::Function& extract_kernel(llvm::Module& module, const KernelSignature& kernel, KernelInfo& info) {
  llvm::Function* const body = module.getFunction(kernel.symbol);
  if (body == nullptr || body->isDeclaration() || body->arg_size() != kernel.parameters.size())
    throw std::runtime_error("the program has no code for this kernel");

  llvm::IRBuilder<> builder(module.getContext());
  auto* const type = llvm::FunctionType::get(
      builder.getVoidTy(), {builder.getPtrTy(), builder.getInt32Ty(), builder.getInt32Ty()}, false);
  auto* const step = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage,
                                            llvm::StringRef(step_function_name), module);
  step->addFnAttr(llvm::Attribute::NullPointerIsValid);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", step));

  info.sites.push_back({.position = kernel.position});
  info.objects.push_back({.name = "arguments", .size = kernel.argument_bytes});
  llvm::Value* const block =
      call_intrinsic(builder, Intrinsic::object, builder.getPtrTy(), builder.getInt32(0));
  std::vector<llvm::Value*> arguments;
  for (const llvm::Argument& formal : body->args()) {
    llvm::Value* const place =
        builder.CreatePtrAdd(block, builder.getInt64(kernel.parameters[formal.getArgNo()].offset));
    arguments.push_back(formal.hasByValAttr() ? place : builder.CreateLoad(formal.getType(), place));
  }
  body->setCallingConv(llvm::CallingConv::C);
  builder.CreateCall(body, arguments);
  builder.CreateRetVoid();

  const llvm::SetVector<llvm::Constant*> reached = resolve_reachable(*step);
  for (llvm::Function& function : module) {
    function.setComdat(nullptr);
    if (!reached.contains(&function) && !function.isDeclaration()) function.deleteBody();
  }
  checked(module.materializeAll());
  // A weak variable that nothing defines is at null. Clang declares `blockIdx` so, and never reads it.
  // It stays in the module, so that the variables after it keep their numbers.
  for (llvm::GlobalVariable& variable : module.globals())
    if (variable.hasExternalWeakLinkage())
      variable.replaceAllUsesWith(llvm::Constant::getNullValue(variable.getType()));
  number_functions(module);
  return *step;
}

void drop_unused(llvm::Function& step) {
  llvm::Module& module = *step.getParent();
  const llvm::SetVector<llvm::Constant*> reached = reachable_from(step);
  std::vector<llvm::GlobalValue*> unused;
  for (llvm::GlobalValue& global : module.global_values())
    if (!reached.contains(&global)) unused.push_back(&global);
  for (llvm::GlobalValue* global : unused) {
    global->replaceAllUsesWith(llvm::PoisonValue::get(global->getType()));
    global->eraseFromParent();
  }
}

}  // namespace gridsan
