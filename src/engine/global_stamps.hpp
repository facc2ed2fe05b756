// The stamps of a storage in the device's memory.
//
// A small storage has an entry for every granule, at its own index. A large one would take up to 16 times its
// size that way, and as long to clear as to check. So there a chunk gets a slot when it is first touched, and
// is packed when its worker seems to be done with it. The slot then serves the next chunk, from the
// processor's cache. Packing loses nothing: a chunk that is touched again is unpacked.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

#include "engine/pages.hpp"
#include "engine/stamp_arrays.hpp"
#include "engine/stamp_slots.hpp"

namespace gridsan {

class GlobalStamps {
 public:
  /// What a launch is, for all of its storages.
  struct Occasion {
    std::uint64_t era = 0;  ///< Stamps of another era are from before the ticks started again.
    Tick first_tick = 0;
    std::uint64_t first_lease = 0;
    std::uint32_t workers = 0;
    bool atomics = false;
  };
  using Scratch = std::array<Stamp, StampArrays::count(true) * chunk_granules>;

  static constexpr std::uint64_t least_granules_packed = std::uint64_t{1} << 20;

  /// Forgets the last launch. Throws std::bad_alloc.
  void prepare(const Occasion& occasion, std::uint64_t storage_bytes, std::uint32_t granule);

  /// A granule's index in these is its own, plus the displacement of its chunk.
  [[nodiscard]] StampArrays arrays() const { return slots_ ? slots_->arrays() : in_place_.arrays(); }
  [[nodiscard]] Chunk* chunks() const { return chunks_.data<Chunk>(); }
  [[nodiscard]] bool packs() const { return slots_ != nullptr; }
  /// Tells the last launch from any other.
  [[nodiscard]] std::uint64_t first_lease() const { return occasion_.first_lease; }

  // These are for a storage that packs, and for the one worker that has the chunk.

  /// Call it before the worker takes a chunk. Throws std::bad_alloc.
  void make_room(std::uint32_t worker);
  /// Sees that the chunk's stamps are in a slot. It `is_new` if the launch has not touched it yet.
  void open(std::uint64_t chunk, bool is_new, std::uint32_t worker) noexcept;
  /// Packs it, if that seems worth while, and returns whether it has. Throws std::bad_alloc.
  bool close(std::uint64_t chunk, std::uint32_t worker);

  /// After a launch: the chunk's stamps, from its first granule on, unless nothing has touched it.
  [[nodiscard]] std::optional<StampArrays> inspect(std::uint64_t chunk, Scratch& scratch) const;

 private:
  /// While a chunk is packed, its displacement holds the address of the result.
  struct Packing {
    std::uint8_t tries : 7;
    bool is_packed : 1;
  };

  /// What one worker has to itself.
  struct alignas(64) Desk {
    std::vector<std::int64_t> free_slots;  ///< They hold no stamp of this launch.
    std::pmr::monotonic_buffer_resource packed;
    /// Grows with work that saved nothing. While it is high, most chunks are passed over.
    std::uint32_t waste = 0;
    std::uint32_t passed_over = 0;
  };

  [[nodiscard]] std::int64_t slot_of(std::uint64_t chunk) const;
  [[nodiscard]] const std::uint8_t* packed_form(std::uint64_t chunk) const;
  bool pack(std::uint64_t chunk, Desk& desk);

  Occasion occasion_;
  std::uint32_t granule_ = 0;
  Pages chunks_;
  StampStore in_place_;
  std::unique_ptr<StampSlots> slots_;
  Pages packings_;
  std::vector<std::unique_ptr<Desk>> desks_;
};

}  // namespace gridsan
