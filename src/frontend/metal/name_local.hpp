#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/Instructions.h>

#include "abi/signature.hpp"

namespace gridsan::metal {

/// Declares a local that the front end has made, so that findings can name it and point to `position`, which
/// this gives back as a location. Needs: an instruction after the local.
inline llvm::DILocation* name_local(llvm::AllocaInst& local, llvm::StringRef name,
                                    const SourcePosition& position, llvm::DISubprogram& function) {
  llvm::LLVMContext& context = local.getContext();
  llvm::DIFile* const file = llvm::DIFile::get(context, position.file, "");
  auto* const scope = llvm::DILexicalBlockFile::get(context, &function, file, 0);
  auto* const variable = llvm::DILocalVariable::get(context, scope, name, file, position.line, nullptr, 0,
                                                    llvm::DINode::FlagArtificial, 0, nullptr);
  auto* const location = llvm::DILocation::get(context, position.line, position.column, scope);
  local.getParent()->insertDbgRecordBefore(
      llvm::DbgVariableRecord::createDVRDeclare(&local, variable, llvm::DIExpression::get(context, {}),
                                                location),
      local.getParent()->getFirstNonPHIOrDbgOrAlloca());
  return location;
}

}  // namespace gridsan::metal
