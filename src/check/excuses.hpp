// The other launches that may show a defect in memory to be the doing of made-up arguments.
//
// A launch that avoids a defect only by not running its code excuses nothing: a missing barrier is missing
// although no thread reads after it. But where inputs choose the addresses, as an array of indices does, or
// the threads on both sides of a race, as a colouring does, the right inputs are not ours to guess, and any
// launch without the defect will do.
#pragma once

#include <set>
#include <vector>

#include "check/plan.hpp"

namespace gridsan {

struct Excuse {
  Recipe recipe;
  std::set<SourcePosition> must_access;  ///< It counts only if it gets to shared memory at each of these.
};

/// `recipe` is that of a launch which shows the defect.
std::vector<Excuse> excuses_for(const Finding& defect, const Recipe& recipe, const KernelFacts& facts);

/// Whether a variable that the host may set bears on it. No launch of ours sets those.
bool depends_on_variables(const Finding& defect, const KernelFacts& facts);

}  // namespace gridsan
