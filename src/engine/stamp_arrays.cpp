#include "engine/stamp_arrays.hpp"

#include <algorithm>

namespace gridsan {

StampArrays StampArrays::laid_out(Stamp* start, std::uint64_t stride, bool atomics) {
  const auto set_at = [&](std::uint64_t array) {
    return StampSet{start + array * stride, start + (array + 1) * stride};
  };
  if (!atomics) return {.writes = start, .reads = set_at(1)};
  return {start, set_at(1), set_at(3), set_at(5)};
}

StampArrays StampArrays::from(std::int64_t index) const {
  const auto moved = [&](const StampSet& set) {
    return set.first == nullptr ? set : StampSet{set.first + index, set.rest + index};
  };
  return {writes + index, moved(reads), moved(atomic_writes), moved(atomic_reads)};
}

void StampStore::reserve(std::uint64_t granules, bool atomics) {
  const std::uint64_t stride = std::max(granules + stamp_array_stagger, stride_);
  atomics |= atomics_;
  if (stride == stride_ && atomics == atomics_) return;
  *this = {};
  pages_ = Pages(StampArrays::count(atomics) * stride * sizeof(Stamp));
  stride_ = stride;
  atomics_ = atomics;
}

}  // namespace gridsan
