// Streams, events and pools are known to the program by numbers, which are looked up and never followed.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <unordered_map>

#include "api/cuda/call.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::cuda {

/// Unlike any small number, and any other handle of any type.
inline std::uint64_t fresh_handle() {
  static std::atomic<std::uint64_t> next = 0xc0da'0000'0000;
  return next += 16;
}

/// `T::noun` names the type in messages. Thread-safe.
template <class T>
class Handles {
 public:
  static void* add(std::shared_ptr<T> object) {
    const std::uint64_t handle = fresh_handle();
    lock_global<Table>()->entries[handle] = {.object = std::move(object), .created = host_caller()};
    return pointer_to(handle);
  }

  /// Refuses a handle that is not a live one of this type.
  static std::shared_ptr<T> live(const void* handle) {
    return live_entry(*lock_global<Table>(), handle).object;
  }

  static void destroy(const void* handle) {
    const auto table = lock_global<Table>();
    Entry& entry = live_entry(*table, handle);
    entry.object = nullptr;
    entry.destroyed = host_caller();
    table->destroyed.push_back(address_of(handle));
    if (table->destroyed.size() <= records_of_destroyed) return;
    table->entries.erase(table->destroyed.front());
    table->destroyed.pop_front();
  }

 private:
  static constexpr std::size_t records_of_destroyed = 4096;

  struct Entry {
    std::shared_ptr<T> object;
    LazyLocation created;
    LazyLocation destroyed;
  };

  struct Table {
    std::unordered_map<std::uint64_t, Entry> entries;
    std::deque<std::uint64_t> destroyed;
  };

  static Entry& live_entry(Table& table, const void* handle) {
    const auto found = table.entries.find(address_of(handle));
    if (found == table.entries.end())
      refuse(cudaErrorInvalidResourceHandle,
             {.message = fmt::format("what is passed as the {0} is no {0} that the program created", T::noun),
              .help = "create it first, and check what that call returns"});
    Entry& entry = found->second;
    if (!entry.object)
      refuse(cudaErrorInvalidResourceHandle,
             {.message = fmt::format("the {} has been destroyed", T::noun),
              .mentions = {{entry.destroyed, "destroyed here"}, {entry.created, "created here"}},
              .help = "destroy it once, after its last use"});
    return entry;
  }
};

}  // namespace gridsan::cuda
