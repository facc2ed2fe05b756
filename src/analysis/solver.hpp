// Asks Z3 about bit-vectors. Its effort is bounded in its own steps, so an answer does not depend on the
// machine.
#pragma once

#include <z3++.h>

#include <optional>

namespace gridsan {

struct Solution {
  z3::check_result result = z3::unknown;
  std::optional<z3::model> model;  ///< If it is `sat`.
};

Solution solve(const z3::expr& formula);

/// The same, for a formula that is expected to have no solution. It is first tried with each product and
/// quotient of two unknowns made an unknown itself: those cost the most, and seldom matter.
Solution refute(const z3::expr& formula);

}  // namespace gridsan
