// Which group sizes are tried, and how to say which of them a kernel needs.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/kernel_facts.hpp"

namespace gridsan {

/// By their threads, and then the wider first.
bool is_smaller(const Dim3& one, const Dim3& other);

/// From 32 threads up, the smallest first. They differ only along the axes whose ids the kernel reads.
std::vector<Dim3> usual_sizes(const KernelFacts& facts, const LaunchLimits& limits);

/// Further ones, that the kernel's constants and arrays suggest.
std::vector<Dim3> hinted_sizes(const KernelFacts& facts, const LaunchLimits& limits);

/// The numbers among a template's arguments that could be the size of a group with less than one subgroup.
std::set<std::uint64_t> template_sizes(std::string_view kernel_name, const LaunchLimits& limits);

/// Without the groups that have more threads.
LaunchLimits at_most(std::uint64_t threads, LaunchLimits limits);

/// Conditions that all the good sizes meet, and no bad one does: `group size at most 256`, `a power of two`.
/// There must be a good one.
std::vector<std::string> describe_sizes(const std::vector<Dim3>& good, const std::vector<Dim3>& bad);

}  // namespace gridsan
