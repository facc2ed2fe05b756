#include "engine/pool_marks.hpp"

#include <fmt/core.h>

#include <bit>
#include <limits>
#include <utility>

#include "support/text.hpp"

namespace gridsan {
namespace {

using Key = std::pair<std::uintptr_t, std::uint64_t>;  ///< A storage, and an offset in it.
using Node = PoolMarks::Node;
using Tree = std::shared_ptr<const Node>;

}  // namespace

/// The start of a stretch, in a treap. Neighbours differ in their parts, and each storage's last has none.
struct PoolMarks::Node {
  Key key;
  std::shared_ptr<const PoolPart> part;
  Tree below;
  Tree above;
};

namespace {

Key key_of(const Storage* storage, std::uint64_t offset) {
  return {std::bit_cast<std::uintptr_t>(storage), offset};
}

/// Offsets are multiples of large powers of two, so their bits need mixing.
std::uint64_t priority_of(const Node& node) {
  constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
  std::uint64_t bits = node.key.first ^ (node.key.second * golden_ratio);
  for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 32)) * golden_ratio;
  return bits;
}

Tree with_children(const Node& node, Tree below, Tree above) {
  return std::make_shared<const Node>(Node{node.key, node.part, std::move(below), std::move(above)});
}

/// The nodes before `key`, and the rest.
std::pair<Tree, Tree> split(const Tree& tree, const Key& key) {
  if (!tree) return {};
  if (tree->key < key) {
    auto [before, rest] = split(tree->above, key);
    return {rest ? with_children(*tree, tree->below, std::move(before)) : tree, rest};
  }
  auto [before, rest] = split(tree->below, key);
  return {before, before ? with_children(*tree, std::move(rest), tree->above) : tree};
}

Tree join(const Tree& low, const Tree& high) {
  if (!low || !high) return low ? low : high;
  return priority_of(*low) > priority_of(*high) ? with_children(*low, low->below, join(low->above, high))
                                                : with_children(*high, join(low, high->below), high->above);
}

/// The last node that is not after `key`, and the first that is. Null where the storage has none.
std::pair<const Node*, const Node*> around(const Node* node, const Key& key) {
  const Node* start = nullptr;
  const Node* next = nullptr;
  while (node != nullptr) {
    const bool is_after = key < node->key;
    if (node->key.first == key.first) (is_after ? next : start) = node;
    node = (is_after ? node->below : node->above).get();
  }
  return {start, next};
}

std::shared_ptr<const PoolPart> part_at(const Tree& tree, const Key& key) {
  const Node* const start = around(tree.get(), key).first;
  return start != nullptr ? start->part : nullptr;
}

}  // namespace

PoolStretch PoolMarks::at(const Storage* storage, std::uint64_t offset) const {
  const auto [start, next] = around(root_.get(), key_of(storage, offset));
  return {.begin = start != nullptr ? start->key.second : 0,
          .end = next != nullptr ? next->key.second : std::numeric_limits<std::uint64_t>::max(),
          .part = start != nullptr ? start->part.get() : nullptr};
}

void PoolMarks::assign(const Storage* storage, std::uint64_t begin, std::uint64_t end,
                       const std::shared_ptr<const PoolPart>& part) {
  const Key first = key_of(storage, begin);
  const Key last = key_of(storage, end);
  Tree tree = split(root_, first).first;
  if (part_at(tree, first) != part)
    tree = join(tree, std::make_shared<const Node>(Node{.key = first, .part = part}));
  if (const auto after = part_at(root_, last); after != part)
    tree = join(tree, std::make_shared<const Node>(Node{.key = last, .part = after}));
  root_ = join(tree, split(root_, key_of(storage, end + 1)).second);
  ++age_;
}

PoolMarks PoolMarks::without(const Storage* storage, const PoolPart& pool) const {
  PoolMarks copy = *this;
  copy.assign(storage, pool.begin, pool.end, pool.parent);
  copy.age_ = age_;
  return copy;
}

void explain_unusable(Finding& finding, const PoolMarks& marks, const Storage* storage,
                      std::uint64_t offset) {
  const PoolStretch stretch = marks.at(storage, offset);
  const PoolPart& part = *stretch.part;
  if (stretch.is(PoolPart::State::handed_back)) {
    finding.message +=
        fmt::format(", in a block of {} that its pool has taken back", counted(part.size(), "byte"));
    finding.relate(part.handed_back, "the block was taken back here");
    finding.relate(part.marked, "the block was handed out here");
    finding.help = "submit the block's last use before it goes back to its pool";
    return;
  }
  finding.message += ", in a part of a pool that is not handed out";
  finding.label =
      fmt::format("this is byte {} of a pool of {}", offset - part.begin, counted(part.size(), "byte"));
  if (stretch.begin > part.begin) {
    const PoolPart& before = *marks.at(storage, stretch.begin - 1).part;
    finding.relate(before.marked,
                   fmt::format("the nearest block before it, of {} at byte {}, was handed out here",
                               counted(before.size(), "byte"), before.begin - part.begin));
  }
  finding.relate(part.marked, "the pool was created here");
  finding.help =
      "keep inside the block; if this is the pool's own work, put it between gridsan_pool_pause and "
      "gridsan_pool_resume";
}

}  // namespace gridsan
