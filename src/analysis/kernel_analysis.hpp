// The analysis of one kernel: which barriers are uniform, and which launches may show that the rest are not.
// This header is free of LLVM and Z3.
//
// A proof is of launches that have no race, use no undefined value, fail no assertion or assumption, and end.
// Their buffers do not overlap, they have under 2^31 threads along each axis, and one along y or z if the
// kernel never asks about it; they have no offset unless it asks for that.
#pragma once

#include <functional>
#include <memory>

#include "analysis/kernel_facts.hpp"
#include "ir/kernel_module.hpp"

namespace gridsan {

class KernelAnalysis {
 public:
  /// The module must outlive it. Throws std::runtime_error, which says why, for a kernel that cannot be
  /// compiled.
  KernelAnalysis(const KernelModule& module, std::size_t kernel);
  ~KernelAnalysis();

  [[nodiscard]] const KernelFacts& facts() const;
  /// That kernel alone, with each assumption made an assertion, so that a launch which breaks one says so.
  [[nodiscard]] KernelModule for_replays() const;

  /// Once `has_time` is false, what needs the solver stays in doubt.
  Proof prove(const LaunchLimits& limits, const std::function<bool()>& has_time);

  /// Offers launches, the plainest first, until `is_enough` takes one. The doubt is of the last proof.
  /// With `wants_stayers`, those come first in which no thread leaves the kernel instead of arriving.
  void suggest(const Doubt& doubt, Reach reach, bool wants_stayers, const std::function<bool()>& has_time,
               const std::function<bool(const Candidate&)>& is_enough);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridsan
