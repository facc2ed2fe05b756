// Binds the objects in the device's memory to a launch.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "engine/launch_request.hpp"
#include "engine/object.hpp"

namespace gridsan {

/// For each of a kernel's objects, what it is in the device's memory: null if it is elsewhere, or nowhere.
using ResolvedObjects = std::vector<std::shared_ptr<const MemoryObject>>;

ResolvedObjects resolve_objects(const LaunchRequest& request, const AddressSpace& memory);

/// The quickest variant that is sound for these objects.
Variant choose_variant(const LaunchRequest& request, const ResolvedObjects& objects, const CheckSet& checks);

class GlobalObjects {
 public:
  struct Options {
    GlobalStamps::Occasion occasion;
    bool is_rehearsal;  ///< The engine must see every access, and none is stamped.
  };

  /// Throws std::bad_alloc.
  GlobalObjects(const CompiledKernel& kernel, const ResolvedObjects& resolved, AddressSpace& memory,
                Options options);

  /// By the kernel's index for it; one past the last, or any that is not in the device's memory, is nothing.
  [[nodiscard]] const Object& at(std::size_t index) const { return objects_[index]; }
  [[nodiscard]] std::size_t count() const { return kernel_.info.objects.size(); }
  /// The object that an address came from, for the code that is compiled for indirect accesses. Thread-safe.
  const Object& look_up(std::uint64_t address);
  /// A kernel frees an object. Thread-safe.
  void retire(const MemoryObject& memory, const LazyLocation& freed);

  [[nodiscard]] const std::deque<StorageUse>& uses() const { return uses_; }

  /// Tells each storage what the launch has done to its definedness.
  void finish();

 private:
  StorageUse& use_of(const MemoryObject& memory, const ObjectInfo& info);
  void prepare(const StorageUse& use) const;
  [[nodiscard]] Object bind(const std::shared_ptr<const MemoryObject>& memory, const ObjectInfo& info,
                            StorageUse* use) const;

  const CompiledKernel& kernel_;
  AddressSpace& memory_;
  Options options_;
  std::deque<StorageUse> uses_;
  std::map<const Storage*, StorageUse*> uses_by_storage_;
  std::vector<Object> objects_;
  std::mutex mutex_;
  std::map<std::uint64_t, Object> indirect_;  ///< By address.
};

}  // namespace gridsan
