#include "ir/llvm_passes.hpp"

#include <llvm/Passes/PassBuilder.h>

namespace gridsan {

void run_llvm_passes(llvm::Function& function, std::string_view passes, llvm::TargetMachine* machine) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(machine);
  builder.registerModuleAnalyses(modules);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, call_graph, modules);

  llvm::FunctionPassManager manager;
  llvm::cantFail(builder.parsePassPipeline(manager, passes));
  manager.run(function, functions);
}

}  // namespace gridsan
