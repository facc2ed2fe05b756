// Puts into words which points of a sweep have some property.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "report/sweep_space.hpp"

namespace gridsan {

/// `unknown` points are evidence for neither side.
enum class Membership : std::uint8_t { unknown, outside, inside };

/// A short rule that holds for just the points inside: `when N is not a multiple of 64`, `for N > 1024`.
/// `members` has an entry for each point, and some are inside. Empty if there is no such rule.
std::optional<std::string> find_rule(std::span<const SweepAxis> axes, std::span<const Membership> members);

/// That rule, or else the values: `for N = 3, 7..9`.
std::string describe_members(std::span<const SweepAxis> axes, std::span<const Membership> members);

/// Sorted values, as `--sweep` would take them: `1..63, 65, 128..1024:64`. A long list is cut short.
std::string render_values(std::span<const std::int64_t> values);

}  // namespace gridsan
