// Decides each barrier: by uniformity where that is enough, and otherwise with the solver.
//
// The proof is by induction on the laps. Threads get to a barrier together if, for each loop around it, both
// or neither enter it, both or neither go round again, and within a lap of the innermost, both or neither get
// there. Each of those is one question.
#pragma once

#include <functional>
#include <memory>

#include "analysis/kernel_graph.hpp"

namespace gridsan {

class Prover {
 public:
  /// The graph and the facts must outlive it.
  Prover(const KernelGraph& graph, const KernelFacts& facts, LaunchLimits limits);
  ~Prover();

  // See KernelAnalysis.
  Proof prove(const std::function<bool()>& has_time);
  void suggest(const Doubt& doubt, Reach reach, bool wants_stayers, const std::function<bool()>& has_time,
               const std::function<bool(const Candidate&)>& is_enough);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace gridsan
