// What the race detector remembers of an access. Generated code and the engine both test these bits.
#pragma once

#include <cstdint>

#include "abi/site.hpp"

namespace gridsan {

/// Time, for one kind of memory. No two groups of a launch share a tick of global memory's time. A group
/// takes a new tick whenever it does something that can order accesses.
using Tick = std::uint64_t;

/// One access to one granule of memory. From the top: flag, 34 bits of tick, 12 of thread, `many`, 16 of
/// site. Invariants:
/// - All zero means "none", so fresh pages need no setup.
/// - Ticks only grow, so an older access has a smaller stamp, and barriers and launches clear nothing.
/// - The flag makes a stamp larger than any time, which fails the inline tests for "ordered before".
class Stamp {
 public:
  static constexpr unsigned site_bits = 16;
  static constexpr unsigned thread_shift = site_bits + 1;
  static constexpr unsigned thread_bits = 12;
  static constexpr unsigned tick_shift = thread_shift + thread_bits;
  static constexpr Tick tick_limit = Tick{1} << (63 - tick_shift);
  /// In the first stamp of a StampSet: the set has further members.
  static constexpr std::uint64_t many = std::uint64_t{1} << site_bits;
  /// In the first stamp of a StampSet: they are of several groups. In a write stamp: atomics came since.
  static constexpr std::uint64_t flag = std::uint64_t{1} << 63;

  /// Sites beyond the field's range are remembered as unknown.
  static constexpr SiteId fit(SiteId site) { return site >> site_bits == 0 ? site : 0; }
  /// The smallest stamp of a tick.
  static constexpr std::uint64_t first_of(Tick tick) { return tick << tick_shift; }

  constexpr Stamp() = default;
  constexpr explicit Stamp(std::uint64_t bits) : bits_(bits) {}
  constexpr Stamp(Tick tick, std::uint32_t thread, SiteId site)
      : bits_(first_of(tick) | std::uint64_t{thread} << thread_shift | fit(site)) {}

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr Tick tick() const { return (bits_ & ~flag) >> tick_shift; }
  [[nodiscard]] constexpr std::uint32_t thread() const {
    return bits_ >> thread_shift & ((1U << thread_bits) - 1);
  }
  [[nodiscard]] constexpr SiteId site() const { return bits_ & (many - 1); }
  [[nodiscard]] constexpr bool has(std::uint64_t mark) const { return (bits_ & mark) != 0; }
  [[nodiscard]] constexpr Stamp with(std::uint64_t mark) const { return Stamp(bits_ | mark); }
  [[nodiscard]] constexpr Stamp without(std::uint64_t mark) const { return Stamp(bits_ & ~mark); }

 private:
  std::uint64_t bits_ = 0;
};
static_assert(sizeof(Stamp) == 8);

/// For each granule, accesses that do not conflict with each other, such as its reads. Two members that
/// nothing orders are enough where only barriers order threads: any conflicting access then races with
/// one of the two. In a kernel with finer ordering, `rest` holds the address of a list.
struct StampSet {
  Stamp* first = nullptr;
  Stamp* rest = nullptr;  ///< Meaningful only where `first` has `many`, so its pages are seldom touched.
};

inline constexpr unsigned chunk_shift = 8;
inline constexpr std::uint64_t chunk_granules = std::uint64_t{1} << chunk_shift;

/// So many granules of global memory. One worker at a time updates their stamps.
struct Chunk {
  std::uint64_t owner;  ///< That worker's lease.
  /// Added to a granule's index, this gives that of its stamps. Only the owner may read it.
  std::int64_t displacement;
};

}  // namespace gridsan
