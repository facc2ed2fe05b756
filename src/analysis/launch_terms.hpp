// A launch, and two threads of one of its groups, as the solver's unknowns.
#pragma once

#include <z3++.h>

#include <map>
#include <vector>

#include "abi/intrinsics.h"
#include "analysis/kernel_facts.hpp"

namespace gridsan {

/// 0 or 1.
using Thread = unsigned;

/// Bytes that a thread reads from an input.
struct InputRead {
  std::size_t parameter;
  z3::expr offset;
  z3::expr value;
  z3::expr is_made;
};

class LaunchTerms {
 public:
  /// The facts and the limits must outlive it.
  LaunchTerms(z3::context& context, const KernelFacts& kernel, const LaunchLimits& limits);

  [[nodiscard]] z3::context& context() const { return context_; }
  [[nodiscard]] z3::expr fresh(unsigned bits) const;

  /// In 64 bits. Nothing for what the solver is not told of.
  [[nodiscard]] std::optional<z3::expr> answer(GridsanQuery query, std::uint64_t axis, Thread thread) const;
  z3::expr input(std::size_t parameter, std::uint64_t offset, std::uint64_t bytes);
  /// Any at all, since a kernel may test it for null or for alignment.
  z3::expr address(std::uint32_t object);

  [[nodiscard]] z3::expr are_distinct() const { return index_[0] != index_[1]; }
  [[nodiscard]] z3::expr share_subgroup() const;
  /// Whether a mask of lanes has the thread's bit.
  [[nodiscard]] z3::expr names(const z3::expr& mask, Thread thread) const;
  [[nodiscard]] z3::expr has_whole_rows() const;
  /// The width of a full group is a multiple of a subgroup.
  [[nodiscard]] z3::expr has_whole_subgroups() const;

  /// What holds of every launch within the limits.
  [[nodiscard]] z3::expr is_valid() const { return z3::mk_and(valid_); }
  /// No group straddles a multiple of its size. The solver cannot find that out in good time.
  [[nodiscard]] z3::expr remainder_lemma(const z3::expr& dividend, const z3::expr& divisor,
                                         const z3::expr& remainder) const;

  // What candidates are asked to be.
  [[nodiscard]] z3::expr is_replayable() const;
  [[nodiscard]] z3::expr is_one_whole_group() const;
  [[nodiscard]] z3::expr ends_with_this_group(std::uint64_t most_before) const;
  [[nodiscard]] z3::expr has_small_arguments() const;
  /// Or the nearest that the limits allow.
  [[nodiscard]] z3::expr has_size(const Dim3& size) const;

  [[nodiscard]] Candidate read(const z3::model& model, const std::vector<InputRead>& reads) const;

 private:
  /// In 32 bits.
  struct Axis {
    z3::expr full_size, size, group, count, start, total, offset;
    std::vector<z3::expr> local;
  };

  [[nodiscard]] z3::expr number(std::uint64_t value) const { return context_.bv_val(value, 32); }
  [[nodiscard]] z3::expr between(std::uint64_t least, std::uint64_t most);
  Axis make_axis(std::size_t axis);

  z3::context& context_;
  const KernelFacts& kernel_;
  const LaunchLimits& limits_;
  z3::expr_vector valid_;
  std::vector<Axis> axes_;
  std::vector<z3::expr> index_;
  std::map<std::pair<std::size_t, std::uint64_t>, z3::expr> bytes_;
  std::map<std::uint32_t, z3::expr> addresses_;
};

/// Cut, or extended with zeros or with its sign.
z3::expr resized(const z3::expr& value, unsigned bits, bool is_signed = false);

inline unsigned bits_of(const z3::expr& value) { return value.get_sort().bv_size(); }

}  // namespace gridsan
