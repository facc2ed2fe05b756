#pragma once

#include "passes/lane_values.hpp"

namespace gridsan {

/// Whether an instruction that only computes, and whose lanes vary, has a wide form.
bool has_wide_form(const llvm::Instruction& instruction, const LaneShapes& shapes);

/// Emits that form. `active` is null for all lanes.
llvm::Value* emit_wide_form(Emitter& emit, LaneValues& values, llvm::Instruction& instruction,
                            llvm::Value* active);

/// Emits the instruction for one lane.
llvm::Value* emit_for_lane(Emitter& emit, LaneValues& values, llvm::Instruction& instruction, unsigned lane);

}  // namespace gridsan
