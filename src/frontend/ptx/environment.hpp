// What translated code takes from outside itself: functions, special registers and the driver's memory.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <string>

namespace gridsan::ptx {

/// Calls `llvm.nvvm.<name>`. Throws a Refusal if there is none that takes these operands.
llvm::Value* call_nvvm(llvm::IRBuilderBase& builder, const std::string& name,
                       llvm::ArrayRef<llvm::Value*> operands = {});

/// Calls libdevice's `__nv_<name>`, whose result has the type of its first operand.
llvm::Value* call_math(llvm::IRBuilderBase& builder, const std::string& name,
                       llvm::ArrayRef<llvm::Value*> operands);

/// Between generic pointers and the 32-bit addresses of shared memory.
llvm::Value* shared_address(llvm::IRBuilderBase& builder, llvm::Value* pointer);
llvm::Value* shared_pointer(llvm::IRBuilderBase& builder, llvm::Value* address);

/// A generic pointer to the module's own array called `name`. In global memory it starts as zeros.
llvm::Value* reserved_memory(llvm::IRBuilderBase& builder, llvm::StringRef name, unsigned space,
                             unsigned bytes);

/// Throws a Refusal if `name` is no special register.
llvm::Value* special_register(llvm::IRBuilderBase& builder, const std::string& name);

}  // namespace gridsan::ptx
