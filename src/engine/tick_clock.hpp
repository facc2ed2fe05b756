#pragma once

#include <cstdint>
#include <memory>

#include "abi/stamp.hpp"

namespace gridsan {

/// A sparse vector clock: a map from keys to ticks, where a missing key is 0. Copies share their nodes, and a
/// join takes time in proportion to what differs, so a chain of n releases costs n log n. It is a Patricia
/// tree, as in Okasaki and Gill, "Fast Mergeable Integer Maps" (1998).
class TickClock {
 public:
  [[nodiscard]] bool empty() const { return root_ == nullptr; }
  [[nodiscard]] Tick at(std::uint64_t key) const;

  /// Makes the entry at least `tick`.
  void raise(std::uint64_t key, Tick tick);
  void join(const TickClock& other);

 private:
  struct Node;
  using Tree = std::shared_ptr<const Node>;

  static Tree merge(const Tree& left, const Tree& right);

  Tree root_;
};

}  // namespace gridsan
