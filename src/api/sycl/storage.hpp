// The memory of buffers and images, and the order that their accessors give to commands.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <sycl/detail/storage.hpp>
#include <vector>

#include "api/sycl/call.hpp"

namespace sycl::detail {

using Events = std::vector<std::shared_ptr<gridsan::Event>>;

/// Hold this from asking what a use must wait for until that use is noted.
std::unique_lock<std::recursive_mutex> lock_order();

void wait_for(const Events& events, const LazyLocation& caller);

struct StorageRecord {
  struct Use {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::shared_ptr<gridsan::Event> event;
    bool is_hosts = false;
  };

  StorageRecord() = default;
  StorageRecord(const StorageRecord&) = delete;
  StorageRecord& operator=(const StorageRecord&) = delete;
  ~StorageRecord();

  [[nodiscard]] StorageRecord& whole() { return parent ? *parent : *this; }
  [[nodiscard]] std::byte* bytes() const { return memory->storage->data() + memory->offset; }

  /// Adds what a use must wait for, and loads the initial contents if this is the first. Host accessors do
  /// not wait for each other.
  void prepare_use(bool writes, bool is_hosts, Events& after);
  void note_use(bool writes, bool is_hosts, const std::shared_ptr<gridsan::Event>& event);

  Memory memory;
  std::shared_ptr<StorageRecord> parent;  ///< Of a sub-buffer.
  std::shared_ptr<const void> owner;
  const void* host_data = nullptr;  ///< If it has any, its end waits for its commands.
  void* final_address = nullptr;
  std::function<void(const void*)> final_action;
  bool writes_back = true;

  // Those of the whole buffer count for its parts too.
  const void* initial = nullptr;
  std::vector<Use> readers;
  std::vector<Use> writers;
  bool is_written = false;
  bool is_ahead_of_host = false;  ///< A command may have written it since `final_address` was.
};

/// The live buffer, sub-buffer or image that a device address came from; null if there is none.
std::shared_ptr<StorageRecord> storage_at(const void* address);

}  // namespace sycl::detail
