#include "passes/pipeline.hpp"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Target/TargetMachine.h>

#include <cstdlib>
#include <stdexcept>

#include "ir/intrinsics.hpp"
#include "ir/llvm_passes.hpp"
#include "passes/check_elements.hpp"
#include "passes/define_behaviour.hpp"
#include "passes/describe_frames.hpp"
#include "passes/extract_kernel.hpp"
#include "passes/inline_calls.hpp"
#include "passes/instrument.hpp"
#include "passes/mark_narrowing.hpp"
#include "passes/mark_source.hpp"
#include "passes/mirror_variables.hpp"
#include "passes/name_objects.hpp"
#include "passes/name_variables.hpp"
#include "passes/narrow_vectors.hpp"
#include "passes/place_cuts.hpp"
#include "passes/place_probes.hpp"
#include "passes/place_traps.hpp"
#include "passes/promote_locals.hpp"
#include "passes/refuse_unknown.hpp"
#include "passes/remove_recursion.hpp"
#include "passes/retarget.hpp"
#include "passes/simplify_accesses.hpp"
#include "passes/survey_kernel.hpp"
#include "passes/thread_loops.hpp"
#include "passes/widen_regions.hpp"

namespace gridsan {
namespace {

void verify(const llvm::Module& module, std::string_view after) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  bool ignored_debug_info = false;
  if (llvm::verifyModule(module, &stream, &ignored_debug_info))
    throw std::runtime_error("gridsan made invalid code for it in " + std::string(after) + ": " +
                             problems.substr(0, 400));
}

template <class Pass>
void run(const llvm::Module& module, std::string_view name, const Pass& pass) {
  pass();
  if (!dumps_ir()) return;
  llvm::errs() << "; after " << name << "\n" << module;
  verify(module, name);
}

template <class Pass>
auto on_each_function(llvm::Module& module, bool pure, Pass pass) {
  return [&module, pure, pass] {
    for (llvm::Function& function : module)
      if (!function.isDeclaration() && is_pure(function) == pure &&
          function.getName() != llvm::StringRef(step_function_name))
        pass(function);
  };
}

Regions cut_for_speed(llvm::Function& step, const WideContext& context) {
  const llvm::Module& module = *step.getParent();
  SplitStep split;
  run(module, "split_regions", [&] { split = split_regions(step); });
  Regions regions{.carried_bytes = split.carried_bytes};
  if (context.variant.wide && !split.overlap)
    run(module, "widen_regions", [&] { regions.wide_functions = widen_regions(step, split, context); });
  run(module, "loop_over_threads", [&] { regions.functions = loop_over_threads(step, split); });
  return regions;
}

Regions cut_for_debugger(llvm::Function& step, const KernelInfo& info) {
  llvm::Module& module = *step.getParent();
  run(module, "place_traps", [&] { place_traps(step); });
  run(module, "mirror_variables", [&] { mirror_variables(step, info); });
  SplitStep split;
  run(module, "split_regions", [&] { split = split_regions(step); });
  run(module, "settle_lines", [&] { settle_lines(step, info); });
  split.overlap = true;  // With one loop for all regions, each line has its code in one place.
  Regions regions{.carried_bytes = split.carried_bytes};
  run(module, "loop_over_threads", [&] { regions.functions = loop_over_threads(step, split); });
  run(module, "describe_frames", [&] { describe_frames(module); });
  return regions;
}

}  // namespace

bool dumps_ir() {
  static const bool dumps = std::getenv("GRIDSAN_DUMP_IR") != nullptr;
  return dumps;
}

void prepare_kernel(llvm::Module& module, const KernelModule& program, const KernelSignature& kernel,
                    const CodeRules& rules, KernelInfo& info) {
  info.debuggable = rules.debuggable;
  llvm::Function& step = extract_kernel(module, kernel, info);
  run(module, "name_variables", [&] { name_variables(module, info); });
  run(module, "mark_source",
      on_each_function(module, false, [&](llvm::Function& each) { mark_source(each, info); }));
  run(module, "narrow_vectors", on_each_function(module, false, narrow_vectors));
  run(module, "remove_recursion", [&] { remove_recursion(module, info); });
  run(module, "inline_calls", [&] { inline_calls(step); });
  run(module, "mark_narrowing", [&] { mark_narrowing(step, program); });
  run(module, "promote_locals", [&] { promote_locals(step, info); });
  run(module, "keep_narrowed_ids", [&] { keep_narrowed_ids(step, info); });
  run(module, "simplify_accesses", [&] { simplify_accesses(step); });
  run(module, "check_elements", [&] { check_elements(step); });
  run(module, "refuse_unknown", [&] { refuse_unknown(step, info); });
  run(module, "name_objects", [&] { name_objects(step, kernel, info); });
  run(module, "survey_kernel", [&] { survey_kernel(step, info); });
  run(module, "place_cuts", [&] { place_cuts(step, rules, info); });
  run(module, "define_behaviour", [&] { define_behaviour(step); });
  run(module, "define_behaviour", on_each_function(module, true, define_behaviour));
  run(module, "drop_unused", [&] { drop_unused(step); });
  verify(module, "preparing");
}

Regions lower_kernel(llvm::Module& module, const Variant& variant, const llvm::TargetMachine& machine,
                     KernelInfo& info) {
  llvm::Function& step = *module.getFunction(step_function_name);
  choose_stamps(step, variant, info);
  if (variant.observed) run(module, "place_probes", [&] { place_probes(step, info); });
  std::vector<Access> accesses;
  run(module, "instrument", [&] { accesses = instrument(step, variant, info); });
  if (!info.debuggable) strip_metadata(module);
  run(module, "retarget", [&] { retarget(step, machine); });
  run(module, "inline_small_builtins", [&] { inline_small_builtins(step); });
  run(module, "drop_unused", [&] { drop_unused(step); });
  Regions regions =
      info.debuggable ? cut_for_debugger(step, info) : cut_for_speed(step, {accesses, info, variant});
  regions.wide_functions.resize(regions.functions.size());
  protect_gates(module, machine);
  verify(module, "lowering");
  return regions;
}

void optimise_kernel(llvm::Module& module, llvm::TargetMachine& machine) {
  run(module, "optimise", [&] {
    // The builtins were optimised when they were built.
    for (llvm::Function& function : module)
      if (!function.isDeclaration() && function.hasExternalLinkage() && !function.hasOptNone())
        run_llvm_passes(function, optimisations, &machine);
  });
}

}  // namespace gridsan
