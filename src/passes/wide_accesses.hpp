// Loads and stores in wide code. `active` is null for all lanes.
#pragma once

#include "passes/lane_values.hpp"
#include "passes/quick_path.hpp"

namespace gridsan {

/// For a `quick_access` marker. Lanes that lie side by side are checked as one access, and others one by one.
/// Gives what is loaded, or null.
llvm::Value* emit_wide_access(Emitter& emit, LaneValues& values, llvm::CallInst& marker, const Access& access,
                              llvm::Value* active, llvm::BasicBlock* give_up);

// The other accesses are to the group's state, and to the tables of builtins.

bool is_wide_plain_access(const llvm::Instruction& access, const LaneShapes& shapes, bool has_mask);
/// Gives all the lanes.
llvm::Value* emit_plain_load(Emitter& emit, LaneValues& values, llvm::LoadInst& load, llvm::Value* active);
void emit_plain_store(Emitter& emit, LaneValues& values, llvm::StoreInst& store, llvm::Value* active);

}  // namespace gridsan
