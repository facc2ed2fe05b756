// The memory that generated code shares with the engine. The passes take their offsets from these types.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "abi/intrinsics.h"
#include "abi/origin.hpp"
#include "abi/site.hpp"
#include "abi/stamp.hpp"
#include "abi/wide.hpp"

namespace gridsan {

/// An object, as far as the inline checks need it. What they do not pass goes to the engine, so a limit of
/// 0 hands it every access. All pointers are to the object's first byte or granule.
struct ObjectView {
  std::uint64_t address = 0;
  std::uint64_t read_limit = 0;
  std::uint64_t write_limit = 0;
  std::byte* data = nullptr;
  /// A bit for each bit of `data`, which is defined where this equals `defined_mark`. The mark is whichever
  /// lets the object start from untouched pages.
  std::uint8_t* undefined = nullptr;
  std::uint8_t defined_mark = 0;
  /// For each four bytes of shared or private memory. 0 where nothing was ever stored.
  Origin* origins = nullptr;
  Stamp* writes = nullptr;
  StampSet reads;
  StampSet atomic_writes;
  Chunk* chunks = nullptr;  ///< Of the whole storage that a global object is part of.
  std::uint64_t storage_offset = 0;
};

/// A group's time in one kind of memory. Each field is the first stamp of a tick.
struct GroupTime {
  std::uint64_t now = 0;
  /// The ticks in [own_from, epoch) are the group's own, from before its last barrier.
  std::uint64_t own_from = 0;
  std::uint64_t epoch = 0;
  /// What is older is from an earlier launch or, in shared memory, an earlier group.
  std::uint64_t floor = 0;
};

/// Where a thread has stopped. Threads that have met have equal stops. From the top: a 32-bit digest of the
/// counts of the enclosing loops, a barrier's scope in 5 bits and fenced memory in 3, and 24 of site.
struct Stop {
  static constexpr unsigned fenced_shift = 24;
  static constexpr unsigned scope_shift = 27;
  static constexpr unsigned laps_shift = 32;

  std::uint64_t bits = 0;

  [[nodiscard]] constexpr SiteId site() const { return bits & ((1U << fenced_shift) - 1); }
  [[nodiscard]] constexpr unsigned fenced() const { return bits >> fenced_shift & 7; }
  [[nodiscard]] constexpr GridsanScope scope() const {
    return static_cast<GridsanScope>(bits >> scope_shift & 3);
  }
  [[nodiscard]] constexpr std::uint32_t laps() const { return bits >> laps_shift; }
  bool operator==(const Stop&) const = default;
};

/// What a thread brings to a cut, and takes away.
struct Mailbox {
  std::uint64_t value = 0;
  Origin origin = 0;
  std::uint32_t operand = 0;
  std::uint64_t mask = 0;
  /// A shuffle moves these bits of `value` exactly. With none set, an origin stands for all of them.
  std::uint64_t undefined = 0;
};

inline constexpr std::uint32_t max_value_bytes = 128;
inline constexpr std::uint32_t max_operands = 512;

/// A value on its way into or out of the engine.
struct ValueBuffer {
  std::array<std::byte, max_value_bytes> bytes;
  std::array<std::uint8_t, max_value_bytes> undefined;  ///< A set bit is an undefined bit.
  std::array<Origin, max_value_bytes> origins;          ///< One for each lane.
};

/// Three dimensions, and a fourth entry that answers for all higher ones.
template <class T>
using PerDimension = std::array<T, 4>;

struct GroupState {
  void (*call)(GroupState* group, SiteId site, std::uint32_t thread, std::uint64_t a,
               std::uint64_t b) noexcept;
  bool (*ask)(GroupState* group, Favour favour, const ObjectView* view, std::uint64_t chunk) noexcept;
  const std::byte* arguments;
  /// One for each of the kernel's objects, and after them the one for null.
  const ObjectView* const* views;
  /// By GridsanQuery. The entry for global ids holds that of the group's first thread.
  std::array<PerDimension<std::uint64_t>, gridsan_query_subgroup_size + 1> queries;

  // By thread.
  const PerDimension<std::uint32_t>* local_ids;
  Stop* stops;
  Mailbox* mailboxes;
  /// Private variables, and their shadow.
  std::byte* frames;
  std::uint64_t frame_stride;
  /// For each value that lives across a cut, an array with room for `capacity` threads.
  std::byte* carried;
  std::uint64_t capacity;

  std::byte* undo_log;
  std::byte* undo_end;  ///< Set by wide code that gives up.

  GroupTime shared_time;
  GroupTime global_time;
  std::uint64_t lease;

  /// Laps of loops that may be run before the engine is called.
  std::uint32_t fuel;
  /// Set when a loop that waits does anything that another lap would not repeat.
  std::uint8_t progress;
  /// Set when threads are to leave their loops.
  std::uint8_t abandoned;

  ValueBuffer value;
  std::array<std::uint64_t, max_operands> operands;
};

/// Runs the threads in [first, end), which is not empty, from the start of `region` until each stops.
using RegionFunction = void (*)(GroupState* group, std::uint32_t first, std::uint32_t end,
                                std::uint32_t region);

}  // namespace gridsan
