// Narrows what a pointer into a memory pool may reach, from its allocation to its block.
//
// A pool's pointers are plain addresses, so a pointer belongs to the block that it points into when the
// kernel receives or loads it. Where that tells nothing, each access is judged by where it lands. The inline
// checks see a narrower object, and need to know nothing of pools.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "engine/object.hpp"
#include "engine/pool_marks.hpp"

namespace gridsan {

class Launch;
struct Access;
struct Actor;

/// What an object is whose `is_pooled` is set.
struct PooledObject : Object {
  /// What it may reach beyond its own bytes.
  enum class Reach : std::uint8_t {
    nothing,
    /// The pointer is at the start of its block, so it may as well be the end of what lies before.
    backwards,
    any_block,
  };

  const Object* whole = nullptr;
  Reach reach = Reach::nothing;
  /// Its own bytes, with no pool. Absent if they start at an offset that the stamps and the inline checks of
  /// alignment cannot take.
  std::optional<Object> plain;

  /// An argument is one pointer, so it cannot be both an end and a start. Until it has shown which, its
  /// limits are 0, and a finding for its first access backwards is held here.
  bool is_argument = false;
  bool has_gone_forwards = false;
  std::optional<Finding> if_it_goes_forwards;
};

/// The narrowed objects of one group. With no pool in the program, it costs a test for each look-up.
class PoolViews {
 public:
  /// `views` is as in GroupState.
  PoolViews(const Launch& launch, const ObjectView* const* views);

  /// With the arguments narrowed.
  [[nodiscard]] const ObjectView* const* views() const { return views_.data(); }

  /// For a pointer that has been loaded, and which came from `whole`.
  const Object& narrow(const Object& whole [[clang::lifetimebound]], std::uint64_t address) {
    return marks_ == nullptr ? whole : look_up(whole, address);
  }

 private:
  const Object& look_up(const Object& whole [[clang::lifetimebound]], std::uint64_t address);
  /// Nothing if no pool has a bearing on the pointer.
  [[nodiscard]] std::optional<PoolStretch> stretch_at(const Object& whole, std::uint64_t address) const;
  PooledObject& add(const Object& whole, std::uint64_t address, const PoolStretch& stretch, bool is_argument);

  const PoolMarks* marks_;
  const ObjectInfo* loaded_;  ///< Stands for the pointers that the kernel loads.
  std::uint32_t widest_alignment_ = 1;
  std::vector<const ObjectView*> views_;
  std::deque<PooledObject> objects_;
  /// By the whole, the start of a stretch, and whether the pointer is to that start.
  std::map<std::tuple<const Object*, std::uint64_t, bool>, const Object*> looked_up_;
};

/// As `admit`, for an object in a pool.
bool admit_pooled(const Actor& actor, const Access& access, std::uint32_t alignment);

struct ObjectBytes {
  const Object& object;
  std::uint64_t offset;
};

/// The same admitted bytes, in an object that is not pooled.
inline ObjectBytes without_pool(const Object& object, std::uint64_t offset, std::uint64_t bytes) {
  if (!object.is_pooled) return {object, offset};
  const auto& pooled = static_cast<const PooledObject&>(object);
  if (pooled.plain && offset < object.size && bytes <= object.size - offset) return {*pooled.plain, offset};
  return {*pooled.whole, offset + (object.address - pooled.whole->address)};
}

}  // namespace gridsan
