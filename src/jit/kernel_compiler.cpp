#include "jit/kernel_compiler.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include "cache/remembered.hpp"
#include "ir/bitcode.hpp"
#include "ir/expected.hpp"
#include "jit/listings.hpp"
#include "jit/loaded_code.hpp"
#include "passes/name_variables.hpp"
#include "passes/pipeline.hpp"
#include "passes/place_traps.hpp"
#include "support/crash_guard.hpp"

namespace gridsan {
namespace {

/// The key is the checked IR itself, so an entry outlives an edit elsewhere in the source.
std::string object_for(llvm::Module& module, llvm::TargetMachine& machine) {
  const DiskCache cache(
      {bitcode_of(module), optimisations, machine.getTargetCPU(), machine.getTargetFeatureString()});
  if (std::optional<std::string> cached = cache.load()) return std::move(*cached);
  optimise_kernel(module, machine);
  std::string object = emit_object(module, machine);
  cache.store(object);
  return object;
}

/// LLVM recurses deeply on large kernels, and the host's thread may have little stack.
void guarded(const std::function<void(llvm::LLVMContext&)>& work) {
  const GuardedEnd end = run_guarded([&] {
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    work(context);
  });
  if (end == GuardedEnd::crashed) throw std::runtime_error("the compiler crashed on it");
  if (end == GuardedEnd::no_resources) throw std::bad_alloc();
}

struct Prepared {
  KernelInfo info;
  std::string bitcode;
};

Prepared prepare(const KernelModule& module, const KernelSignature& kernel, const CodeRules& rules) {
  Prepared prepared;
  for (const auto& [file, text] : module.sources) prepared.info.user_files.insert(file);
  guarded([&](llvm::LLVMContext& context) {
    const auto code = checked(llvm::getLazyBitcodeModule({module.bitcode, ""}, context));
    prepare_kernel(*code, module, kernel, rules, prepared.info);
    if (rules.debuggable) provide_listings(*code, module);
    prepared.bitcode = bitcode_of(*code);
  });
  return prepared;
}

struct Lowered {
  KernelInfo info;
  Variant variant;
  Regions regions;
  std::string object;
};

Lowered lower(const KernelInfo& info, const std::string& bitcode, Variant variant) {
  variant.wide = variant.wide && !info.debuggable;
  Lowered lowered{.info = info, .variant = variant};
  try {
    guarded([&](llvm::LLVMContext& context) {
      const auto module = checked(llvm::parseBitcodeFile({bitcode, ""}, context));
      const std::unique_ptr<llvm::TargetMachine> machine = host_machine();
      lowered.regions = lower_kernel(*module, variant, *machine, lowered.info);
      lowered.object = object_for(*module, *machine);
    });
  } catch (const std::runtime_error&) {
    // Wide code is only quicker.
    if (!std::exchange(variant.wide, false)) throw;
    return lower(info, bitcode, variant);
  }
  return lowered;
}

/// Debuggable code is made afresh, as it depends on which sources are on disk now.
template <class Make>
auto unless_remembered(bool debuggable, std::string_view job, std::string_view inputs, const Make& make) {
  return debuggable || dumps_ir() ? make() : remembered(job, inputs, make);
}

}  // namespace

std::vector<ProgramVariable> find_variable(const KernelModule& module, const std::string& symbol) {
  llvm::LLVMContext context;
  return describe_variable(*checked(llvm::getLazyBitcodeModule({module.bitcode, ""}, context)), symbol);
}

KernelCompiler::KernelCompiler(const KernelModule& module, const KernelSignature& kernel,
                               const CodeRules& rules) {
  Prepared prepared = unless_remembered(rules.debuggable, "prepared kernel",
                                        pack(module.bitcode, module.sources, kernel, rules),
                                        [&] { return prepare(module, kernel, rules); });
  info_ = std::move(prepared.info);
  prepared_bitcode_ = std::move(prepared.bitcode);
}

KernelCompiler::~KernelCompiler() = default;

const CompiledKernel& KernelCompiler::compile(const Variant& variant) {
  if (const auto known = variants_.find(variant); known != variants_.end()) return known->second.kernel;

  auto [info, made, regions, object] = unless_remembered(
      info_.debuggable, "compiled kernel", pack(info_, prepared_bitcode_, variant, host_processor()),
      [&] { return lower(info_, prepared_bitcode_, variant); });
  auto code = std::make_unique<LoadedCode>(object, info.debuggable);
  CompiledKernel kernel{.info = std::move(info), .variant = made};
  // A private variable has its bytes, its undefined bits and its origins.
  kernel.frame_bytes = llvm::alignTo(3 * kernel.info.resources.private_bytes, 8);
  kernel.carried_bytes = regions.carried_bytes;
  for (const std::string& name : regions.functions)
    kernel.regions.push_back(code->symbol<RegionFunction>(name));
  for (const std::string& name : regions.wide_functions)
    kernel.wide_regions.push_back(code->symbol<WideFunction>(name));
  if (kernel.info.debuggable) kernel.trap_request = code->symbol<bool*>(trap_request_name);
  return variants_.try_emplace(variant, std::move(kernel), std::move(code)).first->second.kernel;
}

}  // namespace gridsan
