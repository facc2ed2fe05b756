#include "engine/tick_clock.hpp"

#include <array>
#include <bit>

namespace gridsan {

/// A leaf has no `bit`. Under a branch, all keys have the same bits above `bit`, which picks the child.
struct TickClock::Node {
  std::uint64_t key;
  std::uint64_t bit = 0;
  Tick tick = 0;
  std::array<Tree, 2> children;

  [[nodiscard]] bool spans(std::uint64_t other) const { return (key ^ other) >> 1 < bit || key == other; }
  [[nodiscard]] std::size_t side(std::uint64_t other) const { return (other & bit) != 0 ? 1 : 0; }
};

Tick TickClock::at(std::uint64_t key) const {
  const Node* node = root_.get();
  while (node != nullptr && node->bit != 0) node = node->children[node->side(key)].get();
  return node != nullptr && node->key == key ? node->tick : 0;
}

void TickClock::raise(std::uint64_t key, Tick tick) {
  root_ = merge(root_, std::make_shared<const Node>(Node{.key = key, .tick = tick}));
}

void TickClock::join(const TickClock& other) {
  if (other.root_ != nullptr && other.root_ != root_) root_ = merge(root_, other.root_);
}

TickClock::Tree TickClock::merge(const Tree& left, const Tree& right) {
  if (left == nullptr || left == right) return right;
  if (left->bit < right->bit) return merge(right, left);

  Node merged = *left;
  if (!left->spans(right->key)) {
    merged = {.key = left->key, .bit = std::bit_floor(left->key ^ right->key)};
    merged.children[merged.side(left->key)] = left;
    merged.children[merged.side(right->key)] = right;
  } else if (left->bit == 0) {
    return left->tick >= right->tick ? left : right;
  } else if (left->bit == right->bit) {
    merged.children = {merge(left->children[0], right->children[0]),
                       merge(left->children[1], right->children[1])};
    if (merged.children == right->children) return right;
  } else {
    Tree& child = merged.children[left->side(right->key)];
    child = merge(child, right);
  }
  return merged.children == left->children ? left : std::make_shared<const Node>(std::move(merged));
}

}  // namespace gridsan
