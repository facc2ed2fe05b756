#include "engine/access_cost.hpp"

#include <algorithm>
#include <vector>

#include "support/tiling.hpp"

namespace gridsan {
namespace {

constexpr std::uint32_t bank_bytes = 4;

/// The blocks of `size` bytes that the active lanes in [first, end) touch, each once.
std::vector<std::uint64_t> blocks_touched(const LaneAccesses& accesses, std::size_t first, std::size_t end,
                                          std::uint32_t size) {
  std::vector<std::uint64_t> blocks;
  blocks.reserve(end - first);
  for (std::size_t lane = first; lane < end; ++lane) {
    if ((accesses.active >> lane & 1U) == 0) continue;
    const std::uint64_t address = accesses.addresses[lane];
    for (std::uint64_t block = address / size; block <= (address + accesses.bytes - 1) / size; ++block)
      blocks.push_back(block);
  }
  std::ranges::sort(blocks);
  blocks.erase(std::ranges::unique(blocks).begin(), blocks.end());
  return blocks;
}

std::uint64_t distinct_addresses(LaneAccesses accesses) {
  accesses.bytes = 1;
  return blocks_touched(accesses, 0, accesses.addresses.size(), 1).size();
}

std::uint32_t most_in_one_bank(std::vector<std::uint64_t> words, std::uint32_t banks) {
  for (std::uint64_t& word : words) word %= banks;
  std::ranges::sort(words);
  std::uint32_t most = 0;
  for (std::size_t first = 0; first + most < words.size(); ++first)
    while (first + most < words.size() && words[first + most] == words[first]) ++most;
  return most;
}

}  // namespace

AccessCost cost_in_banks(const LaneAccesses& accesses, std::uint32_t banks) {
  const std::size_t lanes = accesses.addresses.size();
  const std::size_t batch = std::max<std::size_t>(banks / divide_rounding_up(accesses.bytes, bank_bytes), 1);
  AccessCost cost;
  for (std::size_t first = 0; first < lanes; first += batch) {
    const auto words = blocks_touched(accesses, first, std::min(first + batch, lanes), bank_bytes);
    cost.actual += most_in_one_bank(words, banks);
    cost.least += divide_rounding_up(words.size(), banks);
  }
  cost.is_bad = cost.actual > cost.least;
  return cost;
}

AccessCost cost_in_segments(const LaneAccesses& accesses, std::uint32_t segment_bytes) {
  AccessCost cost;
  cost.actual = blocks_touched(accesses, 0, accesses.addresses.size(), segment_bytes).size();
  // Accesses that overlap in part are counted as if they did not.
  cost.least = std::min<std::uint64_t>(
      cost.actual, divide_rounding_up(distinct_addresses(accesses) * accesses.bytes, segment_bytes));
  cost.is_bad = cost.actual > cost.least + 1;
  return cost;
}

}  // namespace gridsan
