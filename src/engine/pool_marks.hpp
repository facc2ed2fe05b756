// What a program's memory pools have said of their bytes, as it stood at one moment.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/storage.hpp"
#include "findings/finding.hpp"

namespace gridsan {

/// A pool, or one of its blocks. It never changes: a block that is handed back gets a new one.
struct PoolPart {
  enum class State : std::uint8_t { pool, handed_out, handed_back };

  State state = State::pool;
  /// Made with its count, so this also keeps any other storage from taking its address.
  std::weak_ptr<Storage> storage;
  std::uint64_t begin = 0;  ///< In the storage.
  std::uint64_t end = 0;
  /// A block's pool, or the block that a nested pool lies in. Null for any other pool.
  std::shared_ptr<const PoolPart> parent;
  bool kernels_add_offsets = false;  ///< Of a pool: a pointer to its start tells nothing of the block.
  LazyLocation marked;
  LazyLocation handed_back;

  [[nodiscard]] std::uint64_t size() const { return end - begin; }
};

/// Neighbouring bytes of a storage that have one innermost part.
struct PoolStretch {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  const PoolPart* part = nullptr;  ///< Null outside all pools. It lives as long as the marks do.

  [[nodiscard]] bool is(PoolPart::State state) const { return part != nullptr && part->state == state; }
  [[nodiscard]] bool may_be_used() const { return part == nullptr || is(PoolPart::State::handed_out); }
};

/// Each command is checked against the marks as they were when it was submitted, so copies must be cheap:
/// they share their nodes, and a change makes O(log n) new ones.
class PoolMarks {
 public:
  [[nodiscard]] bool empty() const { return root_ == nullptr; }
  [[nodiscard]] PoolStretch at(const Storage* storage, std::uint64_t offset) const;
  /// Makes `part`, which may be null, the innermost one of these bytes. They must be at least one.
  void assign(const Storage* storage, std::uint64_t begin, std::uint64_t end,
              const std::shared_ptr<const PoolPart>& part);

  /// How many changes have led to it.
  [[nodiscard]] std::uint64_t age() const { return age_; }
  /// A copy of the same age, in which the bytes of `pool` are as they were before it.
  [[nodiscard]] PoolMarks without(const Storage* storage, const PoolPart& pool) const;

  struct Node;

 private:
  std::shared_ptr<const Node> root_;
  std::uint64_t age_ = 0;
};

/// Says in a finding what a stretch that may not be used is, and which marks made it so.
void explain_unusable(Finding& finding, const PoolMarks& marks, const Storage* storage, std::uint64_t offset);

}  // namespace gridsan
