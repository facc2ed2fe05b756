#include "frontend/cuda/compile.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <stdexcept>

#include "frontend/cuda/blob.hpp"
#include "frontend/cuda/describe_kernel.hpp"
#include "frontend/cuda/lower_calls.hpp"
#include "frontend/cuda/settle_names.hpp"
#include "frontend/cuda/source_files.hpp"
#include "frontend/ptx/translate.hpp"
#include "ir/bitcode.hpp"
#include "ir/expected.hpp"
#include "support/crash_guard.hpp"

namespace gridsan::cuda {
namespace {

constexpr llvm::StringRef builtins_triple = "nvptx64-unknown-unknown";

std::unique_ptr<llvm::Module> parse(std::string_view bitcode, llvm::LLVMContext& context) {
  auto module = checked(llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, "device code"), context));
  module->setTargetTriple(llvm::Triple(builtins_triple));
  return module;
}

/// `__managed__` is an annotation, since Clang ignores the attribute of that name.
std::set<std::string> managed_variables(const llvm::Module& module) {
  std::set<std::string> symbols;
  const llvm::GlobalVariable* const annotations = module.getNamedGlobal("llvm.global.annotations");
  if (annotations == nullptr) return symbols;
  for (const llvm::Value* each : annotations->getInitializer()->operand_values()) {
    const auto& annotation = *llvm::cast<llvm::Constant>(each);
    llvm::StringRef text;
    if (llvm::getConstantStringInfo(annotation.getOperand(1), text) && text == "gridsan.managed")
      symbols.insert(annotation.getOperand(0)->stripPointerCasts()->getName().str());
  }
  return symbols;
}

/// Takes out the lists that only a back end would read.
void drop_compiler_lists(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals()))
    if (variable.hasAppendingLinkage()) variable.eraseFromParent();
}

std::vector<KernelSignature> describe_kernels(llvm::Module& module) {
  const llvm::Value* chosen = nullptr;
  if (llvm::GlobalVariable* const choice = module.getNamedGlobal(chosen_kernel_variable)) {
    chosen = choice->getInitializer()->stripPointerCasts();
    choice->eraseFromParent();
  }
  std::vector<KernelSignature> kernels;
  for (const llvm::Function& function : module) {
    if (function.getCallingConv() == llvm::CallingConv::PTX_Kernel && !function.isDeclaration() &&
        (chosen == nullptr || chosen == &function))
      kernels.push_back(describe_kernel(function));
  }
  return kernels;
}

DeviceCode join_and_lower(std::span<const std::string_view> blobs) {
  std::string log;
  llvm::LLVMContext context;
  log_diagnostics(context, log);
  auto program = std::make_unique<llvm::Module>("", context);
  DeviceCode code;
  for (const std::string_view blob : blobs) {
    BlobContents contents = read_blob(blob);
    auto unit = parse(contents.bitcode, context);
    name_files_in_full(*unit);
    code.module.sources.merge(contents.sources);
    code.renamed.push_back(settle_names(*unit, code.renamed.size(), *program));
    code.managed_variables.merge(managed_variables(*unit));
    drop_compiler_lists(*unit);
    if (code.renamed.size() == 1)
      program = std::move(unit);
    else if (llvm::Linker::linkModules(*program, std::move(unit)))
      throw std::runtime_error("the device code does not link: " + log);
  }
  // Linking is over, and a function in a group could not be cut down to a declaration.
  for (llvm::GlobalObject& object : program->global_objects()) object.setComdat(nullptr);
  relax_atomics(*program);
  ptx::translate_inline_assembly(*program);
  lower_calls(*program);
  code.module.kernels = describe_kernels(*program);
  code.module.bitcode = bitcode_of(*program);
  return code;
}

}  // namespace

std::string make_blob(std::string_view bitcode, const BlobOptions& options) {
  llvm::LLVMContext context;
  return write_blob({.is_relocatable = options.is_relocatable,
                     .bitcode = bitcode,
                     .sources = read_sources(*parse(bitcode, context), options.system_folders)});
}

DeviceCode compile(std::span<const std::string_view> blobs) {
  DeviceCode code;
  if (run_guarded([&] { code = join_and_lower(blobs); }) != GuardedEnd::returned)
    throw std::runtime_error("gridsan crashed or ran out of memory while it read the device code");
  return code;
}

}  // namespace gridsan::cuda
