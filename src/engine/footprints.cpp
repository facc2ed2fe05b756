#include "engine/footprints.hpp"

#include <algorithm>

#include "engine/launch.hpp"

namespace gridsan {
namespace {

/// All that it takes to read one launch's reads or writes off a storage's stamps.
struct Harvest {
  std::weak_ptr<Storage> storage;
  std::uint64_t launch_number;
  Tick first_tick;
  std::uint64_t first_lease;
  std::uint64_t first_chunk;
  std::uint64_t last_chunk;
  std::uint32_t granule;
  bool writes;
  bool atomics_cover_the_device;

  std::optional<std::vector<Touch>> operator()() const {
    const std::shared_ptr<Storage> live = storage.lock();
    if (!live || live->shadow().last_stamped_launch != launch_number) return std::nullopt;
    const StampStore& store = live->shadow().stamps;
    const StampArrays stamps = store.arrays();
    const Stamp* const plain = writes ? stamps.writes : stamps.reads.first;
    const Stamp* const atomic = (writes ? stamps.atomic_writes : stamps.atomic_reads).first;

    std::vector<Touch> touches;
    for (std::uint64_t chunk = first_chunk; chunk <= last_chunk; ++chunk) {
      if (store.owners()[chunk] < first_lease) continue;
      const std::uint64_t end = std::min((chunk + 1) << chunk_shift, live->size() / granule);
      for (std::uint64_t index = chunk << chunk_shift; index < end; ++index) {
        if (plain[index].tick() >= first_tick) {
          const std::uint64_t first = index;
          const SiteId site = plain[index].site();
          while (index + 1 < end && plain[index + 1].tick() >= first_tick && plain[index + 1].site() == site)
            ++index;
          add(touches, {first * granule, (index + 1) * granule, site, false});
        } else if (atomic != nullptr && atomic[index].tick() >= first_tick) {
          add(touches,
              {index * granule, (index + 1) * granule, atomic[index].site(), atomics_cover_the_device});
        }
      }
    }
    return touches;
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
      const Harvest harvest{
          use.storage,          launch.number(),  launch.first_tick(),
          launch.first_lease(), use.chunks.least, use.chunks.greatest,
          use.granule,          writes,           atomics_cover_the_device(launch.kernel().info)};
      if (launch.request().record_footprints)
        footprint.touches = harvest();
      else
        footprint.recover = harvest;
    }
  }
  return footprints;
}

}  // namespace gridsan
