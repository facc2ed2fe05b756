#pragma once

namespace llvm {
class Module;
}

namespace gridsan::sycl {

/// Makes the code of a hierarchical kernel's work-group scope, which every work-item runs, act as if the
/// group ran it once.
///
/// The variables that work-items may write move to shared memory. Each work-item keeps its own copy of the
/// others, and these stay equal, as all compute them alike. Whatever else has an effect is done by the leader
/// alone, between two barriers. So the group never diverges, and the work-items' own code is left as it is.
///
/// Needs: the markers of include/sycl/sycl/kernel/hierarchical.hpp, debug information, and builtins linked.
/// Leaves: no markers, and each work-group scope inlined into one function.
/// Cannot: follow recursion or a call through a pointer in that scope; either is `unsupported` if reached.
void lower_work_group_scope(llvm::Module& module);

}  // namespace gridsan::sycl
