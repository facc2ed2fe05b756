#include "frontend/sycl/compile.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <stdexcept>

#include "cache/remembered.hpp"
#include "frontend/blob/blob.hpp"
#include "frontend/blob/source_files.hpp"
#include "frontend/builtins/link_builtins.hpp"
#include "frontend/common/guarded.hpp"
#include "frontend/sycl/define_builtins.hpp"
#include "frontend/sycl/describe_kernel.hpp"
#include "frontend/sycl/lower_local_memory.hpp"
#include "frontend/sycl/lower_work_group_scope.hpp"
#include "frontend/sycl/marks.hpp"
#include "ir/bitcode.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan::sycl {
namespace {

/// What one source brings can need another that has been passed over, so this goes round until nothing comes.
void link_external_functions(llvm::Module& module, std::span<const std::string_view> others,
                             KernelModule& result) {
  for (std::size_t before = 0; before != module.getInstructionCount();) {
    before = module.getInstructionCount();
    for (const std::string_view other : others)
      if (llvm::Linker::linkModules(module, load_blob(other, module.getContext(), result.sources),
                                    llvm::Linker::LinkOnlyNeeded))
        throw std::runtime_error("the SYCL_EXTERNAL functions do not link");
  }
}

void lower_c_library(llvm::Module& module) {
  for (llvm::Function* function : llvm::to_vector(llvm::make_pointer_range(module))) {
    if (!function->isDeclaration()) continue;
    const llvm::StringRef name = function->getName();
    if (name == "printf") {
      function->replaceAllUsesWith(
          module.getOrInsertFunction(printf_intrinsic, function->getFunctionType()).getCallee());
    } else if (name == "__assert_fail" || name == "abort" || name == "_ZSt9terminatev") {
      function->setSubprogram(nullptr);
      llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", function));
      if (function->arg_empty())
        builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
      else
        call_intrinsic(builder, Intrinsic::assertion_failed, builder.getVoidTy(), function->getArg(0));
      builder.CreateUnreachable();
    }
  }
}

/// A closure of the work-item's own, in which each copy of a local accessor leads to the original's array.
llvm::Value* with_aliases(llvm::IRBuilder<>& builder, llvm::Value* block, KernelSignature& kernel,
                          const Aliasing& aliasing) {
  const llvm::Align alignment(alignof(std::max_align_t));
  llvm::AllocaInst* const closure =
      builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), kernel.argument_bytes));
  closure->setAlignment(alignment);
  builder.CreateMemCpy(closure, alignment, block, alignment, kernel.argument_bytes);
  const auto at = [&](llvm::Value* start, std::uint32_t offset) {
    return builder.CreatePtrAdd(start, builder.getInt64(offset));
  };
  for (Parameter& parameter : kernel.parameters) {
    const auto copy = aliasing.copies.find(parameter.offset);
    if (copy == aliasing.copies.end()) continue;
    builder.CreateStore(builder.CreateLoad(builder.getPtrTy(), at(block, copy->second)),
                        at(closure, copy->first));
    parameter.kind = ParameterKind::value;
  }
  return closure;
}

/// Gives the entry's symbol to a function that calls it with the argument block.
void add_kernel(llvm::Function& entry, KernelSignature& kernel, const Aliasing& aliasing) {
  llvm::IRBuilder<> builder(entry.getContext());
  const std::vector<llvm::Type*> formals(kernel.parameters.size(), builder.getInt8Ty());
  auto* const function = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), formals, false),
                                                llvm::GlobalValue::ExternalLinkage, "", entry.getParent());
  function->takeName(&entry);
  builder.SetInsertPoint(llvm::BasicBlock::Create(entry.getContext(), "", function));
  llvm::Value* closure = call_intrinsic(builder, Intrinsic::object, builder.getPtrTy(), builder.getInt32(0));
  if (aliasing.symbol == kernel.symbol) closure = with_aliases(builder, closure, kernel, aliasing);
  builder.CreateCall(&entry, closure);
  builder.CreateRetVoid();
}

DeviceCode join_and_lower(std::string_view blob, std::span<const std::string_view> others,
                          const Aliasing& aliasing) {
  std::string log;
  llvm::LLVMContext context;
  log_diagnostics(context, log);
  DeviceCode code;
  const auto module = load_blob(blob, context, code.module.sources);
  std::vector<llvm::Function*> entries;
  for (llvm::Function& function : *module)
    if (function.hasFnAttribute(mark::kernel)) entries.push_back(&function);
  link_external_functions(*module, others, code.module);
  for (llvm::Function* entry : entries) {
    KernelDescription kernel = describe_kernel(*entry);
    add_kernel(*entry, kernel.signature, aliasing);
    code.module.kernels.push_back(std::move(kernel.signature));
    code.traits.push_back(std::move(kernel.traits));
  }
  lower_c_library(*module);
  define_builtins(*module, /*has_no_libm=*/true);
  lower_work_group_scope(*module);
  lower_local_memory(*module);
  code.module.bitcode = bitcode_of(*module);
  return code;
}

}  // namespace

std::string_view blob_at(const void* start) {
  if (const std::optional blob = gridsan::blob_at(start)) return *blob;
  throw std::runtime_error("gridsan did not build this kernel; build with `gridsan cc -fsycl`");
}

DeviceCode compile(std::string_view blob, std::span<const std::string_view> others,
                   const Aliasing& aliasing) {
  const std::string inputs =
      pack(std::string(blob), std::vector<std::string>(others.begin(), others.end()), aliasing);
  return remembered("SYCL kernels", inputs,
                    [&] { return lower_guarded([&] { return join_and_lower(blob, others, aliasing); }); });
}

}  // namespace gridsan::sycl
