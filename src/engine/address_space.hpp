// The objects in a device's memory, and their addresses.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "abi/image.hpp"
#include "engine/storage.hpp"
#include "findings/finding.hpp"

namespace gridsan {

/// What a pointer can come from: a buffer, a part of one, an image or a variable.
struct MemoryObject {
  std::shared_ptr<Storage> storage;  ///< Null in the record that is kept of a freed object.
  std::uint64_t offset = 0;          ///< Into `storage`.
  std::uint64_t size = 0;
  bool kernel_reads = true;
  bool kernel_writes = true;
  bool host_addressable = false;  ///< Its device address is its host address, as in shared virtual memory.
  std::optional<ImageLayout> image;
  std::string name;  ///< For a variable. Buffers are named after the parameter that receives them.
  LazyLocation created;

  // Set by the address space.
  std::uint64_t address = 0;
  LazyLocation freed;
};

/// Gives each object an address so far from all others that a pointer which has strayed from its object
/// still tells which one it came from. Such addresses fault on the host. Thread-safe.
class AddressSpace {
 public:
  std::shared_ptr<const MemoryObject> add(MemoryObject object);

  /// From here on, the object's address leads to a record that it was freed, and is not soon reused.
  void retire(const MemoryObject& object, LazyLocation freed);

  /// The object, live or freed, that `address` came from. Null if there is none.
  [[nodiscard]] std::shared_ptr<const MemoryObject> find(std::uint64_t address) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::uint64_t, std::shared_ptr<const MemoryObject>> objects_;
  std::deque<std::shared_ptr<const MemoryObject>> retired_;
  std::uint64_t slots_used_ = 0;
};

}  // namespace gridsan
