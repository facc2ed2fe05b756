// What `gridsan explain` measures in a launch. A launch that is given one of these runs a variant of its
// kernel that tells the engine of every line, branch and access; no other launch pays for it.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "abi/site.hpp"
#include "engine/pages.hpp"

namespace gridsan {

/// A bit for each element of an array. Several workers may set bits at once.
class ElementSet {
 public:
  /// Throws std::bad_alloc.
  explicit ElementSet(std::uint64_t elements) : words_((elements / 64 + 1) * sizeof(std::uint64_t)) {}

  void add(std::uint64_t element);
  /// The bits of the 64 elements from `64 * index` on, lowest first.
  [[nodiscard]] std::uint64_t word(std::uint64_t index) const { return words_.data<std::uint64_t>()[index]; }

 private:
  Pages words_;
};

/// A buffer or an image. An element is read, or written, if any of its bytes is.
struct WatchedArray {
  std::string name;
  std::uint64_t address = 0;
  std::uint64_t element_bytes = 1;
  std::uint64_t elements = 0;
  std::uint64_t row = 0;  ///< The elements in a row: all of them, unless it is an image.
  ElementSet read{elements};
  ElementSet written{elements};
};

/// What subgroups did at one site. A pass is one subgroup running it once, with the lanes that got there in
/// the same laps of the loops around it.
struct SiteTally {
  enum class Topic : std::uint8_t { line, branch, shared_access, global_access };

  Topic topic = Topic::line;
  SourcePosition position;
  SiteKind kind = SiteKind::observe;
  std::string object;  ///< Of an access, in words.

  std::uint64_t passes = 0;
  std::uint64_t lanes = 0;  ///< Summed over the passes.
  std::uint32_t fewest_lanes = 0;
  std::uint32_t most_lanes = 0;
  /// The passes in which a branch split the lanes, they met in a bank, or they were not coalesced.
  std::uint64_t bad_passes = 0;
  /// Summed over the passes: turns at the banks, or segments of global memory.
  std::uint64_t cost = 0;
  std::uint64_t least_cost = 0;  ///< What that would be if the lanes' addresses lay ideally.

  /// Adds the counts of `other`.
  void add(const SiteTally& other);
  [[nodiscard]] double mean_lanes() const { return static_cast<double>(lanes) / static_cast<double>(passes); }
};

class Observations {
 public:
  /// Set before the launch. They cover all of it.
  std::deque<WatchedArray> arrays;

  /// Guards the rest, while the launch runs.
  std::mutex mutex;
  std::vector<SiteTally> sites;  ///< By site. They cover `tallied_groups`.
  std::uint64_t tallied_groups = 0;
  bool has_cut_loops = false;  ///< Some loop ran too long for all its laps to be tallied.
  bool was_abandoned = true;   ///< Also if the launch never started.
};

}  // namespace gridsan
