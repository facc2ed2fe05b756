#include "engine/coverage.hpp"

#include <algorithm>
#include <cstring>

#include "engine/describe_access.hpp"
#include "engine/pool_views.hpp"
#include "engine/rehearsal.hpp"
#include "engine/run_groups.hpp"

namespace gridsan {
namespace {

/// The end of the last byte that the launch wrote, if that is past `known_end`; without stamps, of the last
/// that is defined.
std::uint64_t written_end(const Launch& launch, const StorageUse& use, std::uint64_t known_end) {
  const Storage& storage = *use.storage;
  if (!use.stamped) {
    std::uint64_t end = storage.size();
    while (end > known_end && !storage.is_defined(end - 1, 1)) --end;
    return end;
  }
  if (use.chunks.empty()) return 0;
  GlobalStamps::Scratch scratch;
  const std::uint64_t lowest =
      std::max<std::uint64_t>(known_end / use.granule / chunk_granules, use.chunks.least);
  for (std::uint64_t chunk = use.chunks.greatest + 1; chunk-- > lowest;) {
    const std::optional<StampArrays> stamps = storage.shadow().stamps.inspect(chunk, scratch);
    if (!stamps) continue;
    const std::uint64_t first = chunk * chunk_granules;
    for (std::uint64_t index = std::min(chunk_granules, storage.size() / use.granule - first); index-- > 0;)
      if (stamps->writes[index].tick() >= launch.first_tick() ||
          (launch.kernel().info.has_atomics &&
           stamps->atomic_writes.first[index].tick() >= launch.first_tick()))
        return (first + index + 1) * use.granule;
  }
  return 0;
}

/// Runs the group at the launch's far corner, were it to grow along `axis` until it has the id `thread`.
void rehearse(const Launch& launch, std::size_t axis, std::uint64_t thread, Rehearsal& rehearsal) {
  Launch::Plan plan = launch.plan();
  Geometry& geometry = plan.geometry;
  Dim3 corner = geometry.groups();
  for (std::uint64_t& each : corner) --each;
  corner[axis] = thread / geometry.group_size[axis];
  geometry.threads[axis] = (corner[axis] + 1) * geometry.group_size[axis];
  if (geometry.threads[axis] <= launch.geometry().threads[axis]) return;
  plan.workers = 1;
  plan.rehearsal = &rehearsal;

  const Dim3 groups = geometry.groups();
  Launch extended(plan);
  run_one_group(extended, corner[0] + groups[0] * (corner[1] + groups[1] * corner[2]));
  extended.finish();
}

bool has_inputs(const KernelInfo& info) {
  return std::ranges::any_of(
      info.objects, [](const ObjectInfo& object) { return object.space == Space::global && object.read; });
}

/// Whether the tail has been given values of its own: it is neither unwritten nor one value repeated.
bool holds_data(const Storage& storage, std::uint64_t tail) {
  constexpr std::uint64_t period = 16;
  const std::uint64_t size = storage.size() - tail;
  const std::byte* const bytes = storage.data() + tail;
  return size > period && storage.is_defined(tail, size) &&
         std::memcmp(bytes, bytes + period, size - period) != 0;
}

/// Whether threads that are far past the end of the storage keep out of memory.
bool is_guarded(const Launch& launch, std::size_t axis, const Storage& storage) {
  Rehearsal rehearsal;
  rehearse(launch, axis, launch.geometry().threads[axis] + storage.size(), rehearsal);
  return rehearsal.faulted.none();
}

bool is_meant_for_a_part(const Launch& launch, std::size_t axis, const Storage& storage, std::uint64_t tail) {
  const std::uint64_t bytes_per_group = std::max<std::uint64_t>(tail / launch.geometry().groups()[axis], 1);
  return storage.size() % bytes_per_group != 0 && holds_data(storage, tail) &&
         !is_guarded(launch, axis, storage);
}

/// Notes how far the launch has written each storage, and gives the tails that it is the first to come up to.
std::map<const Storage*, Rehearsal::Tail> note_written_ends(const Launch& launch) {
  std::map<const Storage*, Rehearsal::Tail> tails;
  for (const StorageUse& use : launch.objects().uses()) {
    StorageShadow& shadow = use.storage->shadow();
    if (!use.written || shadow.kernel_written_end == use.storage->size()) continue;
    // A launch that gets no further than an earlier one is no new suspect.
    const std::uint64_t end = written_end(launch, use, shadow.kernel_written_end);
    if (end <= shadow.kernel_written_end) continue;
    shadow.kernel_written_end = end;
    if (shadow.short_launch && end > shadow.short_launch->offset) shadow.short_launch.reset();
    if (end < use.storage->size()) tails[use.storage.get()] = {.start = end};
  }
  return tails;
}

bool holds(const Object& object, std::uint64_t byte_of_storage) {
  return byte_of_storage - object.storage_offset < object.size;
}

/// In a pool, the tail is that of the argument's block.
Finding describe_tail(const Launch& launch, std::size_t index, const Rehearsal::Tail& tail,
                      std::size_t axis) {
  std::vector<const ObjectView*> wholes;
  for (std::size_t each = 0; each <= launch.objects().count(); ++each)
    wholes.push_back(&launch.objects().at(each));
  const PoolViews pools(launch, wholes.data());
  const auto& block = static_cast<const Object&>(*pools.views()[index]);
  const Object& object = holds(block, tail.start) ? block : launch.objects().at(index);
  return describe_short_launch(launch, object, tail.start, tail.site, axis);
}

}  // namespace

void check_coverage(const Launch& launch) {
  const KernelInfo& info = launch.kernel().info;
  std::map<const Storage*, Rehearsal::Tail> tails = note_written_ends(launch);
  if (launch.is_abandoned() || info.has_wait_loops || info.reads_launch_size) return;

  for (std::size_t axis = 0; axis < launch.geometry().dimensions && !tails.empty(); ++axis) {
    Rehearsal rehearsal{.tails = tails};
    rehearse(launch, axis, launch.geometry().threads[axis], rehearsal);
    if (has_inputs(info) && !rehearsal.has_read_memory) continue;
    for (std::size_t index = 0; index < launch.objects().count(); ++index) {
      const Object& object = launch.objects().at(index);
      if (object.use == nullptr || !object.info->written) continue;
      const Storage& storage = *object.use->storage;
      if (!tails.contains(&storage)) continue;
      const Rehearsal::Tail& tail = rehearsal.tails.at(&storage);
      if (!tail.first_written || !holds(object, *tail.first_written)) continue;
      if (is_meant_for_a_part(launch, axis, storage, tail.start)) continue;
      storage.shadow().short_launch = {*tail.first_written, describe_tail(launch, index, tail, axis)};
      tails.erase(&storage);
    }
  }
}

}  // namespace gridsan
