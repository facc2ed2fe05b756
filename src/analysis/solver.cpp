#include "analysis/solver.hpp"

#include <unordered_set>
#include <vector>

namespace gridsan {
namespace {

/// About a second.
constexpr unsigned most_steps = 3'000'000;

bool is_nonlinear(const z3::expr& term) {
  switch (term.decl().decl_kind()) {
    case Z3_OP_BMUL: return term.num_args() > 2 || !(term.arg(0).is_numeral() || term.arg(1).is_numeral());
    case Z3_OP_BUDIV:
    case Z3_OP_BUDIV_I:
    case Z3_OP_BSDIV:
    case Z3_OP_BSDIV_I:
    case Z3_OP_BUREM:
    case Z3_OP_BUREM_I:
    case Z3_OP_BSREM:
    case Z3_OP_BSREM_I: return !term.arg(1).is_numeral();
    default: return false;
  }
}

/// Nothing if it is linear already.
std::optional<z3::expr> linearised(z3::expr formula) {
  z3::context& context = formula.ctx();
  z3::expr_vector terms(context);
  z3::expr_vector unknowns(context);
  std::unordered_set<unsigned> seen;
  for (std::vector pending{formula}; !pending.empty();) {
    const z3::expr term = pending.back();
    pending.pop_back();
    if (!seen.insert(term.id()).second) continue;
    if (is_nonlinear(term)) {
      terms.push_back(term);
      unknowns.push_back({context, Z3_mk_fresh_const(context, "n", term.get_sort())});
      continue;
    }
    for (unsigned index = 0; index < term.num_args(); ++index) pending.push_back(term.arg(index));
  }
  return terms.empty() ? std::nullopt : std::optional(formula.substitute(terms, unknowns));
}

}  // namespace

Solution solve(const z3::expr& formula) {
  z3::context& context = formula.ctx();
  const auto tactic = [&](const char* name) { return z3::tactic(context, name); };
  z3::solver solver = (tactic("simplify") & tactic("propagate-values") & tactic("solve-eqs") &
                       tactic("simplify") & tactic("max-bv-sharing") & tactic("bit-blast") & tactic("sat"))
                          .mk_solver();
  z3::params limits(context);
  limits.set("rlimit", most_steps);
  solver.set(limits);
  solver.add(formula);
  try {
    const z3::check_result result = solver.check();
    return {result, result == z3::sat ? std::optional(solver.get_model()) : std::nullopt};
  } catch (const z3::exception&) {
    return {};
  }
}

Solution refute(const z3::expr& formula) {
  const z3::expr simple = formula.simplify();
  if (simple.is_false()) return {.result = z3::unsat};
  if (const std::optional<z3::expr> linear = linearised(simple); linear && solve(*linear).result == z3::unsat)
    return {.result = z3::unsat};
  return solve(simple);
}

}  // namespace gridsan
