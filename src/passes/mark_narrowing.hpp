#pragma once

#include "abi/compiled_kernel.hpp"
#include "ir/kernel_module.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Marks each value that is cut down, or summed in 32 bits, on its way into a named variable or parameter.
/// Needs: calls inlined, and locals not yet promoted.
/// Cannot: tell a cast that means to wrap from one that does not. It takes a written-out cast to less than
///   32 bits for the first.
void mark_narrowing(llvm::Function& step, const KernelModule& program);

/// Keeps the marks on thread ids, and on the usual ways of working one out.
/// Needs: locals promoted.
void keep_narrowed_ids(llvm::Function& step, KernelInfo& info);

}  // namespace gridsan
