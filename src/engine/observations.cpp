#include "engine/observations.hpp"

#include <algorithm>
#include <atomic>

namespace gridsan {

void ElementSet::add(std::uint64_t element) {
  const std::atomic_ref word(words_.data<std::uint64_t>()[element / 64]);
  const std::uint64_t bit = std::uint64_t{1} << element % 64;
  if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit, std::memory_order_relaxed);
}

void SiteTally::add(const SiteTally& other) {
  if (other.passes == 0) return;
  fewest_lanes = passes == 0 ? other.fewest_lanes : std::min(fewest_lanes, other.fewest_lanes);
  most_lanes = std::max(most_lanes, other.most_lanes);
  passes += other.passes;
  lanes += other.lanes;
  bad_passes += other.bad_passes;
  cost += other.cost;
  least_cost += other.least_cost;
}

}  // namespace gridsan
