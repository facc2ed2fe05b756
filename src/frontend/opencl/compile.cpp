#include "frontend/opencl/compile.hpp"

#include <fmt/format.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/Linker/Linker.h>

#include "cache/remembered.hpp"
#include "frontend/common/guarded.hpp"
#include "frontend/opencl/make_executable.hpp"
#include "frontend/opencl/normalize.hpp"
#include "frontend/opencl/options.hpp"
#include "frontend/opencl/run_clang.hpp"
#include "ir/address_spaces.hpp"
#include "ir/bitcode.hpp"
#include "support/text_file.hpp"

namespace gridsan::opencl {
namespace {

/// A module flag, 0 or 1. Linking keeps the least, as every unit must allow non-uniform groups.
constexpr llvm::StringRef non_uniform_flag = "gridsan.non-uniform-groups";

bool allows_non_uniform_groups(const llvm::Module& module) {
  const auto* flag =
      llvm::mdconst::extract_or_null<llvm::ConstantInt>(module.getModuleFlag(non_uniform_flag));
  return flag != nullptr && flag->isOne();
}

Unit compile_unit(const Source& source, const Options& options, llvm::LLVMContext& context,
                  std::string& log) {
  Unit unit = run_clang(source, options.clang_arguments, context, log);
  if (!unit.code) return unit;
  normalize(*unit.code);
  unit.code->addModuleFlag(llvm::Module::Min, non_uniform_flag, options.allows_non_uniform_groups ? 1 : 0);
  return unit;
}

Unit join_units(std::span<const KernelModule> units, llvm::LLVMContext& context, std::string& log) {
  Unit joined;
  if (units.empty()) log += "error: there is nothing to link\n";
  for (const KernelModule& unit : units) {
    auto code = llvm::parseBitcodeFile(llvm::MemoryBufferRef(unit.bitcode, "program"), context);
    if (!code) {
      log += fmt::format("error: an input is not a compiled program: {}\n", llvm::toString(code.takeError()));
      return {};
    }
    if (!joined.code)
      joined.code = std::move(*code);
    else if (llvm::Linker::linkModules(*joined.code, std::move(*code)))
      return {};
    joined.kernels.insert(joined.kernels.end(), unit.kernels.begin(), unit.kernels.end());
    joined.sources.insert(unit.sources.begin(), unit.sources.end());
  }
  return joined;
}

std::uint64_t global_variable_bytes(const llvm::Module& module) {
  std::uint64_t bytes = 0;
  for (const llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.isDeclaration() && variable.getAddressSpace() == address_space::global)
      bytes += module.getDataLayout().getTypeAllocSize(variable.getValueType());
  }
  return bytes;
}

using MakeUnit = llvm::function_ref<Unit(llvm::LLVMContext& context, std::string& log)>;

BuildResult produce(MakeUnit make_unit, LinkOutput output) {
  BuildResult result;
  llvm::LLVMContext context;
  log_diagnostics(context, result.log);
  Unit unit = make_unit(context, result.log);
  if (!unit.code || (output == LinkOutput::executable && !make_executable(unit, result.log))) return result;
  for (KernelSignature& kernel : unit.kernels)
    kernel.allows_non_uniform_groups = allows_non_uniform_groups(*unit.code);
  result.status = BuildStatus::ok;
  result.global_variable_bytes = global_variable_bytes(*unit.code);
  result.module = {bitcode_of(*unit.code), std::move(unit.kernels), std::move(unit.sources)};
  return result;
}

BuildResult produce_guarded(MakeUnit make_unit, LinkOutput output) {
  BuildResult result;
  const GuardedEnd end = run_guarded([&] { result = produce(make_unit, output); });
  if (end != GuardedEnd::returned) return {.log = failure_of_compiler(end)};
  return result;
}

/// A failure may be for want of memory.
bool has_succeeded(const BuildResult& result) { return result.status == BuildStatus::ok; }

/// Whether it may compile to something else later, although its text and options stay the same.
bool may_change(const Source& source) {
  const std::string text = decode_text(source.text);
  const auto mentions = [&](llvm::StringRef word) {
    return llvm::StringRef(text).contains(word) ||
           llvm::any_of(source.options, [&](llvm::StringRef option) { return option.contains(word); });
  };
  return llvm::any_of(std::array{"include", "import", "embed", "__DATE__", "__TIME"}, mentions);
}

BuildResult produce_from_source(const Source& source, const Target& target, LinkOutput output) {
  try {
    const Options options = parse_options(source.options, target);
    const auto produce = [&] {
      return produce_guarded(
          [&](auto& context, auto& log) { return compile_unit(source, options, context, log); }, output);
    };
    if (may_change(source)) return produce();
    return remembered("OpenCL source", pack(source, target, output), produce, has_succeeded);
  } catch (const OptionError& error) {
    return {.status = error.status, .log = fmt::format("error: {}\n", error.what())};
  }
}

}  // namespace

BuildResult compile(const Source& source, const Target& target) {
  return produce_from_source(source, target, LinkOutput::library);
}

BuildResult link(std::span<const KernelModule> units, LinkOutput output) {
  const auto produce = [&] {
    return produce_guarded([&](auto& context, auto& log) { return join_units(units, context, log); }, output);
  };
  return remembered("OpenCL units", pack(std::vector(units.begin(), units.end()), output), produce,
                    has_succeeded);
}

BuildResult build(const Source& source, const Target& target) {
  return produce_from_source(source, target, LinkOutput::executable);
}

}  // namespace gridsan::opencl
