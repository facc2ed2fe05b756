#include "engine/global_stamps.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "engine/stamp_codec.hpp"

namespace gridsan {
namespace {

/// A chunk that is wanted again and again stays in its slot.
constexpr unsigned most_tries = 2;

// Waste is counted in looks at a chunk that is not done with.
constexpr std::uint32_t waste_of_packing = 16;
constexpr std::uint32_t tolerable_waste = 64;
constexpr std::uint32_t passed_over_in_a_row = 63;

void add_waste(std::uint32_t& waste, std::uint32_t more) {
  waste = std::min(waste + more, 2 * tolerable_waste);
}

/// The stamps of bytes and shorts are so much larger than their data that ragged ones are worth packing too.
constexpr std::size_t most_packed_bytes = 1024;
constexpr std::size_t packed_bytes_allowed(std::uint32_t granule) {
  return granule < 4 ? most_packed_bytes : 192;
}

ChunkStamps chunk_at(Stamp* first) { return ChunkStamps(first, chunk_granules); }

template <class Visit>
void for_each_set(const StampArrays& slot, const Visit& visit) {
  for (const StampSet& set : {slot.reads, slot.atomic_writes, slot.atomic_reads})
    if (set.first != nullptr) visit(set);
}

/// Threads go through memory in order, more or less, so one that is touched at both ends is likely done with.
bool seems_done(const StampArrays& slot, Tick first_tick) {
  constexpr std::size_t margin = 16;
  const auto is_touched_from = [&](std::size_t granule) {
    const auto has_any = [&](const Stamp* array) {
      return array != nullptr && std::any_of(array + granule, array + granule + margin,
                                             [&](Stamp stamp) { return stamp.tick() >= first_tick; });
    };
    return has_any(slot.writes) || has_any(slot.reads.first) || has_any(slot.atomic_writes.first);
  };
  return is_touched_from(0) && is_touched_from(chunk_granules - margin);
}

/// Only what the flags call for is read, so that the pages of `rest` stay untouched.
bool pack_rest(const StampSet& set, std::uint64_t floor, std::span<std::uint8_t>& room) {
  std::array<Stamp, chunk_granules> rest;
  for (std::size_t index = 0; index < chunk_granules; ++index)
    if (set.first[index].bits() >= floor && set.first[index].has(Stamp::many)) rest[index] = set.rest[index];
  return pack_stamps(rest, 1, room);
}

/// Has each bit that any of them has.
Stamp union_of(Stamp* array) {
  std::uint64_t all = 0;
  for (const Stamp stamp : chunk_at(array)) all |= stamp.bits();
  return Stamp(all);
}

/// The arrays in order. Before each `rest`, a byte says whether it is there.
bool pack_slot(const StampArrays& slot, std::uint64_t floor, std::span<std::uint8_t>& room) {
  bool fits = pack_stamps(chunk_at(slot.writes), floor, room);
  for_each_set(slot, [&](const StampSet& set) {
    fits = fits && pack_stamps(chunk_at(set.first), floor, room) && !room.empty();
    if (!fits) return;
    const bool has_rest = union_of(set.first).has(Stamp::many);
    room.front() = has_rest ? 1 : 0;
    room = room.subspan(1);
    if (has_rest) fits = pack_rest(set, floor, room);
  });
  return fits;
}

void unpack_slot(const std::uint8_t* packed, const StampArrays& slot) {
  packed = unpack_stamps(packed, chunk_at(slot.writes));
  for_each_set(slot, [&](const StampSet& set) {
    packed = unpack_stamps(packed, chunk_at(set.first));
    if (*packed++ == 0) return;
    std::ranges::fill(chunk_at(set.rest), Stamp());
    packed = unpack_stamps(packed, chunk_at(set.rest));
  });
}

/// An array that the kernel never uses stays on untouched pages.
void clear_slot(const StampArrays& slot) {
  const auto clear = [](Stamp* array) {
    if (array->bits() != 0 || union_of(array).bits() != 0) std::ranges::fill(chunk_at(array), Stamp());
  };
  clear(slot.writes);
  for_each_set(slot, [&](const StampSet& set) { clear(set.first); });
}

std::int64_t first_granule_of(std::uint64_t chunk) { return static_cast<std::int64_t>(chunk << chunk_shift); }

}  // namespace

void GlobalStamps::prepare(const Occasion& occasion, std::uint64_t storage_bytes, std::uint32_t granule) {
  const std::uint64_t granules = storage_bytes / granule + 1;
  const std::uint64_t chunks = granules / chunk_granules + 1;
  const bool is_large = granules > least_granules_packed;
  // Only slots leave displacements behind.
  if (occasion.era != occasion_.era || is_large != packs()) *this = {};
  occasion_ = occasion;
  granule_ = granule;
  if (chunks_.size() < chunks * sizeof(Chunk)) chunks_ = Pages(chunks * sizeof(Chunk));
  if (!is_large) return in_place_.reserve(granules, occasion.atomics);

  if (!slots_ || slots_->has_atomics() != occasion.atomics)
    slots_ = std::make_unique<StampSlots>(occasion.atomics);
  slots_->take_back_all();
  if (packings_.size() < chunks * sizeof(Packing)) packings_ = Pages(chunks * sizeof(Packing));
  desks_.clear();
  desks_.resize(occasion.workers);
}

void GlobalStamps::make_room(std::uint32_t worker) {
  std::unique_ptr<Desk>& desk = desks_[worker];
  if (!desk) desk = std::make_unique<Desk>();
  if (desk->free_slots.empty()) slots_->hand_out(desk->free_slots);
}

std::int64_t GlobalStamps::slot_of(std::uint64_t chunk) const {
  return first_granule_of(chunk) + chunks()[chunk].displacement;
}

const std::uint8_t* GlobalStamps::packed_form(std::uint64_t chunk) const {
  if (!packs() || !packings_.data<Packing>()[chunk].is_packed) return nullptr;
  return std::bit_cast<const std::uint8_t*>(chunks()[chunk].displacement);
}

void GlobalStamps::open(std::uint64_t chunk, bool is_new, std::uint32_t worker) noexcept {
  Packing& packing = packings_.data<Packing>()[chunk];
  if (is_new) packing = {};
  const std::uint8_t* const packed = packed_form(chunk);
  if (!is_new && packed == nullptr) return;

  std::vector<std::int64_t>& free_slots = desks_[worker]->free_slots;
  if (packed != nullptr) {
    unpack_slot(packed, arrays().from(free_slots.back()));
    add_waste(desks_[worker]->waste, waste_of_packing);
  }
  chunks()[chunk].displacement = free_slots.back() - first_granule_of(chunk);
  free_slots.pop_back();
  packing.is_packed = false;
}

bool GlobalStamps::close(std::uint64_t chunk, std::uint32_t worker) {
  Desk& desk = *desks_[worker];
  if (desk.waste > tolerable_waste && desk.passed_over++ < passed_over_in_a_row) return false;
  desk.passed_over = 0;

  Packing& packing = packings_.data<Packing>()[chunk];
  if (packing.is_packed || packing.tries == most_tries ||
      !seems_done(arrays().from(slot_of(chunk)), occasion_.first_tick)) {
    add_waste(desk.waste, 1);
    return false;
  }
  ++packing.tries;
  packing.is_packed = pack(chunk, desk);
  if (packing.is_packed)
    desk.waste /= 2;
  else
    add_waste(desk.waste, waste_of_packing);
  return packing.is_packed;
}

bool GlobalStamps::pack(std::uint64_t chunk, Desk& desk) {
  const StampArrays slot = arrays().from(slot_of(chunk));
  std::array<std::uint8_t, most_packed_bytes> bytes;
  std::span room = std::span(bytes).first(packed_bytes_allowed(granule_));
  if (!pack_slot(slot, Stamp::first_of(occasion_.first_tick), room)) return false;

  const std::size_t size = room.data() - bytes.data();
  void* const packed = std::memcpy(desk.packed.allocate(size, 1), bytes.data(), size);
  desk.free_slots.push_back(slot_of(chunk));
  clear_slot(slot);
  chunks()[chunk].displacement = std::bit_cast<std::int64_t>(packed);
  return true;
}

std::optional<StampArrays> GlobalStamps::inspect(std::uint64_t chunk, Scratch& scratch) const {
  if (chunks()[chunk].owner < occasion_.first_lease) return std::nullopt;
  const std::uint8_t* const packed = packed_form(chunk);
  if (packed == nullptr) return arrays().from(slot_of(chunk));
  const StampArrays slot = StampArrays::laid_out(scratch.data(), chunk_granules, occasion_.atomics);
  clear_slot(slot);
  unpack_slot(packed, slot);
  return slot;
}

}  // namespace gridsan
