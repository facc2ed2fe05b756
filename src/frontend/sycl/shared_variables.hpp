// Variables of a work-group's, which the host's code has no way to declare.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace gridsan::sycl {

llvm::GlobalVariable* add_shared(llvm::Module& module, llvm::Type* type, const llvm::Twine& name);

/// Findings then give it the name and the line of `variable`.
void name_after(llvm::GlobalVariable& shared, const llvm::DILocalVariable& variable);

/// Null for a temporary.
const llvm::DILocalVariable* variable_in(const llvm::AllocaInst& local);

}  // namespace gridsan::sycl
