#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engine/object.hpp"
#include "engine/pages.hpp"

namespace gridsan {

class Launch;

/// The memory of one running group: its shared arrays, its threads' frames, and the argument block. The next
/// group uses it again.
class LocalObjects {
 public:
  /// Throws std::bad_alloc.
  explicit LocalObjects(const Launch& launch);

  /// Makes shared memory unwritten.
  void reset();
  /// Once all atomics on shared memory are ordered before what follows, plain accesses can be quick again.
  void forget_atomics();
  /// Shared memory has origins that `reset` must clear.
  void note_origin_stored() { has_origins_ = true; }

  /// As GroupState has them, with the launch's global objects in between.
  [[nodiscard]] const ObjectView* const* views() const { return views_.data(); }
  [[nodiscard]] std::byte* frames() const { return frames_.data(); }
  [[nodiscard]] std::uint64_t frame_stride() const { return frame_stride_; }

  /// The object that an address came from, if it is one of these, with limits that send every access to the
  /// engine.
  const Object* look_up(std::uint64_t address);

 private:
  Object shared_object(const ObjectInfo& info, std::uint64_t size, std::uint64_t offset, bool has_atomics);
  [[nodiscard]] Object private_object(const ObjectInfo& info, std::uint64_t private_bytes) const;

  std::uint64_t frame_stride_;
  Pages frames_;
  std::uint64_t shared_bytes_ = 0;
  /// Three stretches of `shared_bytes_`: data, undefined bits, origins.
  Pages shared_;
  bool has_origins_ = false;
  Pages argument_marks_;
  std::vector<StampStore> stamps_;
  std::map<std::uint64_t, Object> objects_;  ///< By index.
  std::map<std::uint64_t, Object> looked_up_;
  std::vector<const ObjectView*> views_;
};

}  // namespace gridsan
