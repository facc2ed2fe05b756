#include "engine/footprints.hpp"

#include <algorithm>

#include "engine/launch.hpp"

namespace gridsan {
namespace {

/// All that it takes to read one launch's reads or writes off a storage's stamps.
struct Harvest {
  std::weak_ptr<Storage> storage;

  Tick first_tick;
  std::uint64_t first_lease;
  std::uint64_t first_chunk;
  std::uint64_t last_chunk;
  std::uint32_t granule;
  bool writes;
  bool atomics_cover_the_device;

  std::optional<std::vector<Touch>> operator()() const {
    const std::shared_ptr<Storage> live = storage.lock();
    if (!live || live->shadow().stamps.first_lease() != first_lease) return std::nullopt;
    std::vector<Touch> touches;
    GlobalStamps::Scratch scratch;
    for (std::uint64_t chunk = first_chunk; chunk <= last_chunk; ++chunk)
      if (const std::optional<StampArrays> stamps = live->shadow().stamps.inspect(chunk, scratch)) {
        const std::uint64_t start = chunk * chunk_granules * granule;
        add_chunk(touches, *stamps, start, std::min(chunk_granules, (live->size() - start) / granule));
      }
    return touches;
  }

  void add_chunk(std::vector<Touch>& touches, const StampArrays& stamps, std::uint64_t start,
                 std::uint64_t granules) const {
    const Stamp* const plain = writes ? stamps.writes : stamps.reads.first;
    const Stamp* const atomic = (writes ? stamps.atomic_writes : stamps.atomic_reads).first;
    for (std::uint64_t index = 0; index < granules; ++index) {
      const std::uint64_t begin = start + index * granule;
      if (plain[index].tick() >= first_tick) {
        const SiteId site = plain[index].site();
        while (index + 1 < granules && plain[index + 1].tick() >= first_tick &&
               plain[index + 1].site() == site)
          ++index;
        add(touches, {begin, start + (index + 1) * granule, site, false});
      } else if (atomic != nullptr && atomic[index].tick() >= first_tick) {
        add(touches, {begin, begin + granule, atomic[index].site(), atomics_cover_the_device});
      }
    }
  }

  static void add(std::vector<Touch>& touches, const Touch& next) {
    if (!touches.empty() && touches.back() == Touch{touches.back().begin, next.begin, next.site, next.atomic})
      touches.back().end = next.end;
    else
      touches.push_back(next);
  }
};

bool atomics_cover_the_device(const KernelInfo& info) {
  return !info.has_narrow_atomics || std::ranges::any_of(info.sites, [](const Site& site) {
    return site.kind == SiteKind::atomic && site.scope == gridsan_scope_device;
  });
}

}  // namespace

std::vector<Footprint> footprints_of(const Launch& launch) {
  std::vector<Footprint> footprints;
  if (!launch.kernel().variant.races) return footprints;
  for (const StorageUse& use : launch.objects().uses()) {
    for (const bool writes : {false, true}) {
      if (!(writes ? use.written : use.read)) continue;
      Footprint& footprint =
          footprints.emplace_back(Footprint{.storage = use.storage, .name = use.name, .writes = writes});
      if (!use.stamped) continue;
      const Harvest harvest{use.storage,
                            launch.first_tick(),
                            launch.first_lease(),
                            use.chunks.least,
                            use.chunks.greatest,
                            use.granule,
                            writes,
                            atomics_cover_the_device(launch.kernel().info)};
      if (launch.request().record_footprints)
        footprint.touches = harvest();
      else
        footprint.recover = harvest;
    }
  }
  return footprints;
}

}  // namespace gridsan
