#include "runtime/transfers.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "engine/host_room.hpp"

namespace gridsan {
namespace {

/// One row of a box, in a storage or on the host.
struct Row {
  Storage* storage;
  std::uint64_t offset;
  std::byte* bytes;
};

Row row_of(const Place& place, std::uint64_t y, std::uint64_t z) {
  const std::uint64_t offset = place.offset + (y * place.row_pitch) + (z * place.slice_pitch);
  if (!place.memory) return {nullptr, offset, place.host + offset};
  Storage& storage = *place.memory->storage;
  return {&storage, place.memory->offset + offset, storage.data() + place.memory->offset + offset};
}

template <typename Visitor>
void for_each_row(const Dim3& extent, const Visitor& visit) {
  if (extent[0] == 0) return;
  for (std::uint64_t z = 0; z < extent[2]; ++z)
    for (std::uint64_t y = 0; y < extent[1]; ++y) visit(y, z);
}

void add_footprint(TransferOutcome& outcome, const Place& place, const Dim3& extent, bool writes) {
  if (!place.memory) return;
  std::vector<Touch> touches;
  for_each_row(extent, [&](std::uint64_t y, std::uint64_t z) {
    const std::uint64_t begin = row_of(place, y, z).offset;
    if (!touches.empty() && begin <= touches.back().end)
      touches.back().end = std::max(touches.back().end, begin + extent[0]);
    else
      touches.push_back({.begin = begin, .end = begin + extent[0]});
  });
  outcome.footprints.push_back({.storage = place.memory->storage,
                                .name = place.memory->name,
                                .writes = writes,
                                .touches = std::move(touches)});
}

void note_host_read(TransferOutcome& outcome, const Row& row, std::uint64_t size) {
  if (row.storage != nullptr && !outcome.finding)
    outcome.finding = row.storage->note_host_read(row.offset, size);
}

void note_host_write(const Row& row, std::uint64_t size) {
  if (row.storage != nullptr) row.storage->mark_defined(row.offset, size);
}

/// Doubles what is filled with each step.
void repeat(std::span<const std::byte> pattern, std::span<std::byte> bytes) {
  std::size_t filled = std::min(pattern.size(), bytes.size());
  std::memcpy(bytes.data(), pattern.data(), filled);
  for (; filled < bytes.size(); filled *= 2)
    std::memcpy(&bytes[filled], bytes.data(), std::min(filled, bytes.size() - filled));
}

}  // namespace

TransferOutcome transfer(const CopyCommand& copy) {
  TransferOutcome outcome;
  const std::uint64_t size = copy.extent[0];
  for_each_row(copy.extent, [&](std::uint64_t y, std::uint64_t z) {
    const Row from = row_of(copy.from, y, z);
    const Row to = row_of(copy.to, y, z);
    require_room_to_write(to.bytes, size);
    if (from.storage != nullptr && to.storage != nullptr && !to.storage->is_hosts()) {
      to.storage->copy_from(*from.storage, from.offset, to.offset, size);
      return;
    }
    note_host_read(outcome, from, size);
    std::memmove(to.bytes, from.bytes, size);  // A storage may be the host's own bytes.
    note_host_write(to, size);
  });
  add_footprint(outcome, copy.from, copy.extent, false);
  add_footprint(outcome, copy.to, copy.extent, true);
  return outcome;
}

TransferOutcome transfer(const FillCommand& fill) {
  TransferOutcome outcome;
  if (fill.pattern.empty()) return outcome;
  for_each_row(fill.extent, [&](std::uint64_t y, std::uint64_t z) {
    const Row row = row_of(fill.to, y, z);
    require_room_to_write(row.bytes, fill.extent[0]);
    repeat(fill.pattern, {row.bytes, fill.extent[0]});
    note_host_write(row, fill.extent[0]);
  });
  add_footprint(outcome, fill.to, fill.extent, true);
  return outcome;
}

TransferOutcome transfer(const HostAccessCommand& access) {
  TransferOutcome outcome;
  for_each_row(access.extent, [&](std::uint64_t y, std::uint64_t z) {
    const Row row = row_of(access.place, y, z);
    if (access.reads) note_host_read(outcome, row, access.extent[0]);
    if (access.writes) note_host_write(row, access.extent[0]);
  });
  if (access.reads) add_footprint(outcome, access.place, access.extent, false);
  if (access.writes) add_footprint(outcome, access.place, access.extent, true);
  return outcome;
}

}  // namespace gridsan
