#include "findings/picture.hpp"

#include <memory>

namespace gridsan {
namespace {

constexpr std::uint64_t most_tiles = 256;

}  // namespace

void add_thread(ThreadSet& threads, std::uint32_t thread) {
  if (thread >= threads.size()) threads.resize(thread + 1);
  threads[thread] = true;
}

Tiling tiling_of_groups(const std::array<std::uint64_t, 3>& groups) {
  return Tiling::of(groups[0], groups[1] * groups[2], most_tiles);
}

FaultMap::FaultMap(const std::array<std::uint64_t, 3>& groups)
    : tiling_(tiling_of_groups(groups)), tiles_(tiling_.tiles()) {}

ThreadSet* FaultMap::add(std::uint64_t group, std::uint64_t hits) {
  Tile& tile = tiles_.at(tiling_.tile_of(group));
  if (tile.hits == 0 || group < tile.first_group) {
    tile.first_group = group;
    tile.threads.clear();
  }
  tile.hits += hits;
  return group == tile.first_group ? &tile.threads : nullptr;
}

void FaultMap::absorb(const FaultMap& other) {
  if (tiles_.empty()) {
    *this = other;
    return;
  }
  for (const Tile& tile : other.tiles_) {
    if (tile.hits == 0) continue;
    if (ThreadSet* const threads = add(tile.first_group, tile.hits)) *threads = tile.threads;
  }
}

Picture& own_picture(Finding& finding) {
  const auto copy = std::make_shared<Picture>(finding.picture ? *finding.picture : Picture{});
  finding.picture = copy;
  return *copy;
}

}  // namespace gridsan
