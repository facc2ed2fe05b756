#include "passes/describe_frames.hpp"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace gridsan {
namespace {

llvm::DISubprogram* describe_loop(llvm::Module& module) {
  llvm::DIBuilder builder(module);
  llvm::DIFile* const file = builder.createFile("<gridsan>", "");
  builder.createCompileUnit(llvm::dwarf::DW_LANG_C_plus_plus, file, "gridsan", /*isOptimized=*/false, "", 0);
  llvm::DISubprogram* const loop =
      builder.createFunction(file, "gridsan_run_threads", "", file, 0,
                             builder.createSubroutineType(builder.getOrCreateTypeArray({})), 0,
                             llvm::DINode::FlagArtificial, llvm::DISubprogram::SPFlagDefinition);
  builder.finalize();
  return loop;
}

void inline_lines_into(llvm::Function& loop) {
  llvm::LLVMContext& context = loop.getContext();
  loop.setSubprogram(describe_loop(*loop.getParent()));
  llvm::DILocation* const call = llvm::DILocation::getDistinct(context, 0, 0, loop.getSubprogram());
  llvm::DenseMap<const llvm::MDNode*, llvm::MDNode*> copies;
  const auto inlined = [&](const llvm::DebugLoc& place) -> llvm::DebugLoc {
    if (!place) return {};
    // gdb would show a mangled name in full, with address spaces and the names of the library's types.
    for (const llvm::DILocation* frame = place.get(); frame != nullptr; frame = frame->getInlinedAt())
      frame->getScope()->getSubprogram()->replaceLinkageName(nullptr);
    return llvm::DILocation::get(context, place.getLine(), place.getCol(), place.getScope(),
                                 llvm::DebugLoc::appendInlinedAt(place, call, context, copies));
  };
  for (llvm::Instruction& instruction : llvm::instructions(loop)) {
    instruction.setDebugLoc(inlined(instruction.getDebugLoc()));
    instruction.setMetadata(llvm::LLVMContext::MD_loop, nullptr);  // It holds lines too.
    for (llvm::DbgRecord& record : instruction.getDbgRecordRange())
      record.setDebugLoc(inlined(record.getDebugLoc()));
  }
}

}  // namespace

void settle_lines(llvm::Function& step, const KernelInfo& info) {
  for (llvm::Instruction& instruction : llvm::instructions(step)) {
    const llvm::DILocation* frame = instruction.getDebugLoc().get();
    while (frame != nullptr && !info.user_files.contains(std::string_view(frame->getFilename())))
      frame = frame->getInlinedAt();
    if (frame != nullptr) instruction.setDebugLoc(frame);
  }
  for (llvm::Instruction& instruction : step.getEntryBlock()) instruction.setDebugLoc({});
}

void describe_frames(llvm::Module& module) {
  // With DWARF 5 comes an index of names, and then gdb finds no address in the object.
  module.setModuleFlag(llvm::Module::Max, "Dwarf Version", 4);
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    function.setUWTableKind(llvm::UWTableKind::Async);
    if (!function.hasExternalLinkage()) continue;
    function.addFnAttr(llvm::Attribute::NoInline);
    function.addFnAttr(llvm::Attribute::OptimizeNone);
    function.addFnAttr("frame-pointer", "all");
    inline_lines_into(function);
  }
}

}  // namespace gridsan
