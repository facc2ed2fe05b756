// What the page draws for a finding. Its size is bounded, whatever the size of the launch.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "findings/finding.hpp"
#include "support/tiling.hpp"

namespace gridsan {

/// By index in the group. Threads past its end are not members.
using ThreadSet = std::vector<bool>;

void add_thread(ThreadSet& threads, std::uint32_t thread);

/// How a launch's groups are drawn: in a plane, each layer of a 3D launch under the last.
Tiling tiling_of_groups(const std::array<std::uint64_t, 3>& groups);

/// Where in a launch a defect was hit.
class FaultMap {
 public:
  struct Tile {
    std::uint64_t hits = 0;
    std::uint64_t first_group = 0;  ///< Of those that hit it.
    ThreadSet threads;              ///< Of that group; none if the defect is the whole group's.
  };

  FaultMap() = default;
  explicit FaultMap(const std::array<std::uint64_t, 3>& groups);

  /// Gives the set for the group's threads that hit it, if those are kept.
  ThreadSet* add(std::uint64_t group, std::uint64_t hits);
  /// Takes in a map of the same launch, made from other groups.
  void absorb(const FaultMap& other);

  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }

 private:
  Tiling tiling_;
  std::vector<Tile> tiles_;
};

struct Picture {
  /// Some threads of the finding's group, and the place where they have stopped.
  struct Stand {
    enum class Role : std::uint8_t { here, elsewhere, gone };
    Role role = Role::here;
    std::string what;
    Location location;
    ThreadSet threads;
  };

  /// One of the two accesses of a race.
  struct Side {
    ThreadId thread;
    std::string who;
    std::string what;
    Location location;
  };

  struct Race {
    std::string element;
    std::array<Side, 2> sides;  ///< In the order in which they ran.
  };

  /// An array, and an index at which something goes wrong.
  struct Extent {
    std::string name;
    std::uint64_t elements = 0;
    std::int64_t index = 0;
    bool is_unwritten_from_there = false;  ///< Otherwise the index is accessed.
  };

  std::string api;
  std::uint32_t dimensions = 1;
  std::array<std::uint64_t, 3> threads{1, 1, 1};
  std::array<std::uint64_t, 3> group_size{1, 1, 1};
  std::uint32_t subgroup_size = 1;

  FaultMap faults;
  std::vector<Stand> stands;
  std::optional<Race> race;
  std::optional<Extent> extent;
};

/// Gives the finding a copy of its picture to add to, as copies of a finding share theirs.
Picture& own_picture(Finding& finding);

}  // namespace gridsan
