// A program for the threads of a small launch, as a list of steps that both a kernel and a plain model can
// follow.
#pragma once

#include <cstdint>
#include <vector>

namespace gridsan::test {

inline constexpr std::uint32_t script_groups = 3;
inline constexpr std::uint32_t script_group_size = 64;
inline constexpr std::uint32_t script_subgroup_size = 32;
inline constexpr std::uint32_t script_bytes = 16;

/// The kernel in race_model_test.cpp knows these by their numbers.
enum class Action : std::uint32_t {
  read,
  write,
  atomic_add,
  barrier,
  // These need fine ordering.
  atomic_load,
  subgroup_barrier,
  fence,   ///< Acquires and releases, at device scope.
  signal,  ///< Sets a flag that no other step sets.
  await,   ///< Waits for a flag that an earlier step sets.
};

struct Step {
  Action action = Action::read;
  std::uint32_t thread = 0;  ///< In the whole launch. A barrier is for its group or subgroup.
  std::uint32_t memory = 1;  ///< 1 for shared and 2 for global; a barrier or a fence takes any sum of them.
  std::uint32_t offset = 0;  ///< Of an access; the number of a flag.
  std::uint32_t bytes = 4;
  std::uint32_t ordered = 0;  ///< Whether a signal releases, or an await acquires.
};

using Script = std::vector<Step>;

/// Whether any two of its accesses race, by full vector clocks and a comparison of every pair.
bool has_race(const Script& script);

}  // namespace gridsan::test
