// Launches that stopped short of the end of a shared buffer. The engine warns when a copy reads such a tail,
// but the host reads these through a pointer.
#pragma once

#include <map>
#include <memory>

#include "engine/storage.hpp"

namespace gridsan::metal {

/// Not thread-safe.
class ShortLaunches {
 public:
  /// After a launch that may have written the storage. One that is less than half written is taken for a
  /// pool.
  void note_launch(const std::shared_ptr<Storage>& storage);
  void forget(const std::shared_ptr<Storage>& storage) { pending_.erase(storage); }
  /// The host is about to use the storage.
  void report(const std::shared_ptr<Storage>& storage);

 private:
  struct Pending {
    std::uint64_t written_end;
    Finding finding;
  };
  std::map<std::weak_ptr<Storage>, Pending, std::owner_less<>> pending_;
};

}  // namespace gridsan::metal
