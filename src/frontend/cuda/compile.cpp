#include "frontend/cuda/compile.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <stdexcept>

#include "cache/remembered.hpp"
#include "frontend/blob/source_files.hpp"
#include "frontend/common/compiler_lists.hpp"
#include "frontend/common/guarded.hpp"
#include "frontend/cuda/describe_kernel.hpp"
#include "frontend/cuda/lower_calls.hpp"
#include "frontend/cuda/settle_meaning.hpp"
#include "frontend/cuda/settle_names.hpp"
#include "frontend/ptx/translate.hpp"
#include "ir/bitcode.hpp"
#include "ir/expected.hpp"

namespace gridsan::cuda {
namespace {

/// `__managed__` is an annotation, since Clang ignores the attribute of that name.
std::set<std::string> managed_variables(const llvm::Module& module) {
  std::set<std::string> symbols;
  for (const Annotation& each : annotations_in(module))
    if (each.text == "gridsan.managed") symbols.insert(each.subject->getName().str());
  return symbols;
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
    auto unit = load_blob(blob, context, code.module.sources);
    code.renamed.push_back(settle_names(*unit, code.renamed.size(), *program));
    code.managed_variables.merge(managed_variables(*unit));
    drop_compiler_lists(*unit);
    if (code.renamed.size() == 1)
      program = std::move(unit);
    else if (llvm::Linker::linkModules(*program, std::move(unit)))
      throw std::runtime_error("the device code does not link: " + log);
  }
  settle_meaning(*program);
  ptx::translate_inline_assembly(*program);
  lower_calls(*program);
  code.module.kernels = describe_kernels(*program);
  code.module.bitcode = bitcode_of(*program);
  return code;
}

}  // namespace

std::string make_blob(std::string_view bitcode, const BlobOptions& options) {
  llvm::LLVMContext context;
  const auto module = checked(llvm::parseBitcodeFile({bitcode, "device code"}, context));
  return write_blob({.is_relocatable = options.is_relocatable,
                     .bitcode = bitcode,
                     .sources = read_sources(*module, options.system_folders)});
}

DeviceCode compile(std::span<const std::string_view> blobs) {
  return remembered("CUDA kernels", pack(std::vector<std::string>(blobs.begin(), blobs.end())),
                    [&] { return lower_guarded([&] { return join_and_lower(blobs); }); });
}

}  // namespace gridsan::cuda
