#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Decides where threads stop, and makes sure that no loop can keep the engine waiting.
///
/// A cut is a barrier, a collective, or the end of a lap of a loop that waits or whose lanes must reconverge.
/// Each gets a site, a region number, its place in program order, and the laps of the loops around it, so
/// that the engine can tell whether two threads have met. Other loops burn fuel. Where lanes run in lockstep,
/// so is each volatile access to shared memory a cut. Needs: calls inlined, so that two calls of one function
/// are two sites; no optimisation, which may merge or
///   clone barriers.
/// Leaves: a `leave` marker before each return, which names the branch that led the thread past all barriers.
void place_cuts(llvm::Function& step, const CodeRules& rules, KernelInfo& info);

}  // namespace gridsan
