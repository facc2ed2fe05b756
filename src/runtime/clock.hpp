// Vector clocks over commands.
//
// Commands are laid out in lanes, and each is ordered after those before it in its lane, so a clock needs
// one tick for each lane. An in-order queue is one lane; an out-of-order queue has as many as it has
// independent commands. Clocks are persistent trees, so those that share a past share its memory.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace gridsan {

/// A command's place in its lane. Ticks start at 1, so every clock covers the default stamp.
struct CommandStamp {
  std::uint32_t lane = 0;
  std::uint64_t tick = 0;
};

/// A set of commands that holds, with each command, all that is ordered before it. Copies are cheap.
/// Only `covers` may be called while another thread changes a copy.
class Clock {
 public:
  [[nodiscard]] bool covers(CommandStamp stamp) const;
  /// Adds a command to the clock of what is ordered before it.
  void add(CommandStamp stamp);
  /// Costs time only for the parts of `other` that are news.
  void join(const Clock& other);

 private:
  struct Node;
  using Tree = std::shared_ptr<const Node>;

  static Tree with(const Tree& tree, std::uint64_t path, std::uint64_t tick);
  static void sign(const Tree& tree, CommandStamp witness);
  [[nodiscard]] Tree joined(const Tree& own, const Tree& other) const;

  Tree root_;
};

/// Hands out stamps, and knows which commands the host has seen finish.
class Timeline {
 public:
  /// Stamps a command that is ordered after `predecessor`, whose lane it continues if it can.
  CommandStamp next(CommandStamp predecessor);
  [[nodiscard]] bool ends_lane(CommandStamp stamp) const;

  void observe(const Clock& finished);
  [[nodiscard]] const Clock& seen_by_host() const { return seen_; }
  [[nodiscard]] bool host_has_seen_all() const { return open_lanes_.empty(); }

 private:
  Clock seen_;
  std::uint64_t ticks_ = 0;
  std::vector<std::uint64_t> last_ticks_;  ///< For each lane; 0 while it is free.
  std::vector<std::uint32_t> open_lanes_;  ///< The last of them ends in a command that the host has not seen.
  std::vector<std::uint32_t> free_lanes_;
};

}  // namespace gridsan
