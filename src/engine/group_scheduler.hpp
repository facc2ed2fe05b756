// Runs one group: each region as a loop over the threads that wait at its start, and between regions, the one
// rendezvous for barriers, collectives and exits.
//
// Lanes that wait for their subgroup go first. Then threads in loops that wait get another lap. Only when all
// are at barriers of the group, or have left, is a barrier released; if they are not all at the same one,
// that is divergence.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/wide_runner.hpp"

namespace gridsan {

class GroupScheduler {
 public:
  enum class Outcome : std::uint8_t {
    done,     ///< Or abandoned.
    waiting,  ///< It has done something, and may now need another group to.
    stuck,    ///< It has done nothing, and will not until memory changes.
  };

  explicit GroupScheduler(Group& group) : group_(group), runner_(group) {}

  /// Call it once the group has started.
  void start();
  Outcome run();

 private:
  void run_ready();
  void run_threads(std::uint32_t first, std::uint32_t end);
  /// Returns whether any lane can go on.
  bool release_subgroups();

  /// Marks the threads in loops that wait as ready. Returns whether there are any.
  bool choose_waiting();
  /// Returns false if all have left.
  bool release_group();
  void pass(Stop stop, std::span<const std::uint32_t> threads);

  Group& group_;
  WideRunner runner_;
  std::vector<std::uint8_t> ready_;
  std::vector<std::uint32_t> chosen_;
  std::vector<std::uint32_t> everyone_;
  bool all_ready_ = false;
  std::uint32_t steps_ = 0;
  std::uint32_t partial_releases_ = 0;
};

}  // namespace gridsan
