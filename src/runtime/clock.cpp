#include "runtime/clock.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace gridsan {

/// Lane `n` is reached from the root by following the bits of `n + 1`, lowest first, up to its leading one.
struct Clock::Node {
  std::uint64_t tick = 0;
  std::array<Tree, 2> children;
  /// A command that all of this subtree leads up to, so a clock that covers it learns nothing here.
  mutable std::optional<CommandStamp> witness;
};

namespace {

std::uint64_t path_to(CommandStamp stamp) { return std::uint64_t{stamp.lane} + 1; }

}  // namespace

bool Clock::covers(CommandStamp stamp) const {
  const Node* node = root_.get();
  for (std::uint64_t path = path_to(stamp); node != nullptr && path > 1; path /= 2)
    node = node->children[path % 2].get();
  return stamp.tick <= (node == nullptr ? 0 : node->tick);
}

void Clock::add(CommandStamp stamp) {
  if (covers(stamp)) return;
  root_ = with(root_, path_to(stamp), stamp.tick);
  sign(root_, stamp);
}

void Clock::join(const Clock& other) { root_ = joined(root_, other.root_); }

Clock::Tree Clock::with(const Tree& tree, std::uint64_t path, std::uint64_t tick) {
  Node node = tree ? Node{.tick = tree->tick, .children = tree->children} : Node{};
  if (path == 1)
    node.tick = tick;
  else
    node.children[path % 2] = with(node.children[path % 2], path / 2, tick);
  return std::make_shared<const Node>(std::move(node));
}

void Clock::sign(const Tree& tree, CommandStamp witness) {
  if (!tree || tree->witness) return;
  tree->witness = witness;
  for (const Tree& child : tree->children) sign(child, witness);
}

Clock::Tree Clock::joined(const Tree& own, const Tree& other) const {
  if (!own) return other;
  if (!other || own == other || (other->witness && covers(*other->witness))) return own;
  Node node{.tick = std::max(own->tick, other->tick),
            .children = {joined(own->children[0], other->children[0]),
                         joined(own->children[1], other->children[1])}};
  for (const Tree* same : {&other, &own})
    if (node.tick == (*same)->tick && node.children == (*same)->children) return *same;
  return std::make_shared<const Node>(std::move(node));
}

bool Timeline::ends_lane(CommandStamp stamp) const {
  return stamp.tick != 0 && last_ticks_[stamp.lane] == stamp.tick;
}

CommandStamp Timeline::next(CommandStamp predecessor) {
  std::uint32_t lane = predecessor.lane;
  if (!ends_lane(predecessor)) {
    if (free_lanes_.empty()) {
      free_lanes_.push_back(static_cast<std::uint32_t>(last_ticks_.size()));
      last_ticks_.push_back(0);
    }
    lane = free_lanes_.back();
    free_lanes_.pop_back();
    open_lanes_.push_back(lane);
  }
  last_ticks_[lane] = ++ticks_;
  return {lane, ticks_};
}

void Timeline::observe(const Clock& finished) {
  seen_.join(finished);
  // What the host has seen is ordered before every later command, so any of them can continue its lane.
  while (!open_lanes_.empty() && seen_.covers({open_lanes_.back(), last_ticks_[open_lanes_.back()]})) {
    last_ticks_[open_lanes_.back()] = 0;
    free_lanes_.push_back(open_lanes_.back());
    open_lanes_.pop_back();
  }
}

}  // namespace gridsan
