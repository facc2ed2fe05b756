#include "engine/address_space.hpp"

#include <iterator>
#include <new>
#include <utility>

#include "abi/addresses.hpp"

namespace gridsan {
namespace {

constexpr std::size_t records_of_freed_objects = 1U << 16;
/// How far outside a host-addressable object a pointer may be, and still be taken to come from it.
constexpr std::uint64_t host_reach = 256;

}  // namespace

std::shared_ptr<const MemoryObject> AddressSpace::add(MemoryObject object) {
  const std::scoped_lock lock(mutex_);
  if (object.host_addressable) {
    object.address = reinterpret_cast<std::uint64_t>(object.storage->data() + object.offset);
    // The host has used these addresses again, so the records of what was freed there no longer hold.
    auto record = objects_.lower_bound(object.address);
    while (record != objects_.end() && record->first < object.address + object.size)
      record = record->second->storage ? std::next(record) : objects_.erase(record);
  } else {
    if (objects_.size() >= addresses::memory_slots) throw std::bad_alloc();
    do
      object.address =
          addresses::in_slot(addresses::first_memory_slot + slots_used_++ % addresses::memory_slots);
    while (objects_.contains(object.address));
  }
  auto added = std::make_shared<const MemoryObject>(std::move(object));
  objects_[added->address] = added;
  return added;
}

void AddressSpace::retire(const MemoryObject& object, LazyLocation freed) {
  auto record = std::make_shared<MemoryObject>(object);
  record->storage = nullptr;
  record->freed = std::move(freed);

  std::shared_ptr<const MemoryObject> live;  // Its storage is destroyed after the lock is released.
  const std::scoped_lock lock(mutex_);
  const auto entry = objects_.find(record->address);
  if (entry == objects_.end() || !entry->second->storage) return;
  live = std::exchange(entry->second, record);
  retired_.push_back(std::move(record));
  if (retired_.size() <= records_of_freed_objects) return;
  const auto oldest = objects_.find(retired_.front()->address);
  if (oldest != objects_.end() && oldest->second == retired_.front()) objects_.erase(oldest);
  retired_.pop_front();
}

std::shared_ptr<const MemoryObject> AddressSpace::find(std::uint64_t address) const {
  const std::scoped_lock lock(mutex_);
  if (!addresses::is_host(address)) {
    const auto entry = objects_.find(addresses::in_slot(addresses::slot_of(address)));
    return entry == objects_.end() ? nullptr : entry->second;
  }
  const auto above = objects_.upper_bound(address);
  std::shared_ptr<const MemoryObject> nearest;
  std::uint64_t distance = host_reach;
  if (above != objects_.begin()) {
    const auto& [start, below] = *std::prev(above);
    const std::uint64_t past = address - start < below->size ? 0 : address - start - below->size;
    if (past < distance) {
      nearest = below;
      distance = past;
    }
  }
  return above != objects_.end() && above->first - address < distance ? above->second : nearest;
}

}  // namespace gridsan
