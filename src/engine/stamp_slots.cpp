#include "engine/stamp_slots.hpp"

#include <memory>

namespace gridsan {
namespace {

// Each array of a slab has a huge page to itself, so one that is never touched takes no memory.
constexpr std::uint64_t huge_page_bytes = std::uint64_t{2} << 20;
constexpr std::uint64_t stamps_in_a_page = huge_page_bytes / sizeof(Stamp);
constexpr std::uint64_t slots_at_a_time = 31;
constexpr std::uint64_t slots_in_a_slab = 33 * slots_at_a_time;
static_assert(slots_in_a_slab * chunk_granules + (StampArrays::count(true) - 1) * stamp_array_stagger <=
              stamps_in_a_page);

}  // namespace

StampSlots::StampSlots(bool atomics)
    : atomics_(atomics),
      arrays_(StampArrays::laid_out(slab(0), stamps_in_a_page + stamp_array_stagger, atomics)) {}

Stamp* StampSlots::slab(std::size_t index) {
  const std::uint64_t bytes = StampArrays::count(atomics_) * huge_page_bytes;
  if (index == slabs_.size()) slabs_.emplace_back(bytes + huge_page_bytes);
  void* start = slabs_[index].data();
  std::size_t room = slabs_[index].size();
  return static_cast<Stamp*>(std::align(huge_page_bytes, bytes, start, room));
}

void StampSlots::hand_out(std::vector<std::int64_t>& stack) {
  const std::scoped_lock lock(mutex_);
  const Stamp* const first =
      slab(handed_out_ / slots_in_a_slab) + handed_out_ % slots_in_a_slab * chunk_granules;
  handed_out_ += slots_at_a_time;
  for (std::uint64_t slot = slots_at_a_time; slot-- > 0;)
    stack.push_back(first + slot * chunk_granules - arrays_.writes);
}

}  // namespace gridsan
