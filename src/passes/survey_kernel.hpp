#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Works out how the kernel uses each object, and what can order its threads, so that only the checks that
/// it needs are compiled in.
/// Needs: objects named.
/// Leaves: the usage and the flags in `info`; the tag `race_free` on each read of shared memory that cannot
///   run between the same two barriers as a write of its object.
void survey_kernel(llvm::Function& step, KernelInfo& info);

/// Settles, for one variant, which objects are stamped and with what granule. Objects that one pointer can
/// reach come out alike.
void choose_stamps(llvm::Function& step, const Variant& variant, KernelInfo& info);

}  // namespace gridsan
