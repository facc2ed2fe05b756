#pragma once

#include <optional>

#include "passes/lane_shapes.hpp"
#include "passes/quick_path.hpp"

namespace gridsan {

struct WideContext {
  llvm::ArrayRef<Access> accesses;  ///< From `instrument`.
  KernelInfo& info;
  const Variant& variant;
};

struct WideStep {
  llvm::Function* function;    ///< Takes the group and the first thread, and gives whether it has run them.
  llvm::BasicBlock* gives_up;  ///< The one block that says it has not.
};

/// Makes the wide form of a function from `isolate_region`, unless some instruction has none.
std::optional<WideStep> widen(llvm::Function& region, const LaneShapes& shapes, const WideContext& context);

}  // namespace gridsan
