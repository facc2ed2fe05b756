#include "engine/storage_shadow.hpp"

#include <utility>

namespace gridsan {
namespace {

/// Arrays that lay a multiple of the page size apart would fight over the same cache sets.
constexpr std::uint64_t stagger = 40;

StampSet set_from(const StampSet& set, std::uint64_t granule) {
  return set.first == nullptr ? set : StampSet{set.first + granule, set.rest + granule};
}

}  // namespace

StampArrays StampArrays::from(std::uint64_t granule) const {
  return {writes + granule, set_from(reads, granule), set_from(atomic_writes, granule),
          set_from(atomic_reads, granule)};
}

void StampStore::reserve(std::uint64_t granules, bool atomics) {
  granules += stagger;
  if (granules > granules_) {
    *this = {};
    Pages plain(3 * granules * sizeof(Stamp));
    owners_ = Pages(((granules >> chunk_shift) + 1) * sizeof(std::uint64_t));
    plain_ = std::move(plain);
    granules_ = granules;
  }
  if (atomics && atomic_.size() == 0) atomic_ = Pages(4 * granules_ * sizeof(Stamp));
}

void StampStore::clear() {
  plain_.clear();
  atomic_.clear();
}

StampArrays StampStore::arrays() const {
  auto* const plain = plain_.data<Stamp>();
  StampArrays arrays{.writes = plain, .reads = {plain + granules_, plain + 2 * granules_}};
  if (auto* const atomic = atomic_.data<Stamp>()) {
    arrays.atomic_writes = {atomic, atomic + granules_};
    arrays.atomic_reads = {atomic + 2 * granules_, atomic + 3 * granules_};
  }
  return arrays;
}

}  // namespace gridsan
