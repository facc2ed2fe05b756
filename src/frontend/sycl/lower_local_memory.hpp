#pragma once

namespace llvm {
class Module;
}  // namespace llvm

namespace gridsan::sycl {

/// Gives each use of `group_local_memory` a variable of its own. As in DPC++, a function that is called in
/// two places gets two, and a loop the same one in each lap.
void lower_local_memory(llvm::Module& module);

}  // namespace gridsan::sycl
