#include "api/sycl/storage.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <new>
#include <sycl/host/device.hpp>

#include "api/common/pitches.hpp"
#include "api/sycl/host_watch.hpp"
#include "api/sycl/usm.hpp"
#include "runtime/transfers.hpp"

namespace sycl::detail {
namespace {

using Registry = std::map<std::uint64_t, std::weak_ptr<StorageRecord>>;

std::shared_ptr<StorageRecord> make_record(gridsan::MemoryObject object) {
  auto record = std::make_shared<StorageRecord>();
  object.created = host_caller();
  record->memory = simulator().allocate(std::move(object));
  lock_global<Registry>()->emplace(record->memory->address, record);
  return record;
}

void note_host_access(const Memory& memory, bool writes, const LazyLocation& caller) {
  auto outcome = gridsan::transfer(gridsan::HostAccessCommand{
      .place = {.memory = memory}, .extent = {memory->size, 1, 1}, .reads = true, .writes = writes});
  if (!outcome.finding) return;
  outcome.finding->relate(caller, "the host reads it here");
  simulator().report(std::move(*outcome.finding));
}

void load(const Memory& memory, const void* contents) {
  if (memory->size == 0) return;
  std::memcpy(memory->storage->data(), contents, memory->size);
  memory->storage->mark_defined(0, memory->size);
}

void write_back(const StorageRecord& record) {
  if (record.final_action) record.final_action(record.bytes());
  if (record.final_address != nullptr && record.memory->size != 0)
    std::memmove(record.final_address, record.bytes(), record.memory->size);
}

void require_inside(int dimension, std::size_t offset, std::size_t size, std::size_t extent) {
  gridsan::require(size <= extent && offset <= extent - size, static_cast<int>(errc::invalid),
                   "in dimension {}, a range of {} at offset {} leaves a buffer of {}", dimension, size,
                   offset, extent);
}

void require_host_data(const char* call, const Box& box) {
  const Region data = resolve(call, box, "the host's data");
  if (data.bytes != box.bytes()) gridsan::decline(static_cast<int>(errc::invalid));
  if (data.place.memory && !data.place.memory->host_addressable)
    refuse(errc::invalid, {.kind = Kind::invalid_access,
                           .message = "the host's data is device memory, which the host cannot reach",
                           .mentions = {{data.place.memory->created, "allocated here"}}});
}

/// Keeps commands off the buffer.
class HostUse {
 public:
  HostUse(std::shared_ptr<StorageRecord> record, std::shared_ptr<gridsan::HostEvent> event)
      : record_(std::move(record)), event_(std::move(event)) {}
  HostUse(const HostUse&) = delete;
  HostUse& operator=(const HostUse&) = delete;
  ~HostUse() { event_->finish(gridsan::Event::Status::complete); }

 private:
  std::shared_ptr<StorageRecord> record_;
  std::shared_ptr<gridsan::HostEvent> event_;
};

}  // namespace

std::unique_lock<std::recursive_mutex> lock_order() {
  struct Order : std::recursive_mutex {};
  return std::unique_lock<std::recursive_mutex>(gridsan::global<Order>());
}

void wait_for(const Events& events, const LazyLocation& caller) {
  for (const auto& event : events) event->wait(caller);
  if (!events.empty()) note_host_wait();
}

StorageRecord::~StorageRecord() {
  if (!memory) return;
  lock_global<Registry>()->erase(memory->address);
  forget_host_data(memory);
  const bool has_destination = writes_back && (final_address != nullptr || final_action);
  if (host_data == nullptr && !has_destination) return;
  const LazyLocation caller = host_caller();
  Events pending;
  if (const auto order = lock_order(); whole().initial == nullptr) prepare_use(true, true, pending);
  wait_for(pending, caller);
  if (!has_destination || !whole().is_written) return;
  note_host_access(memory, false, caller);
  write_back(*this);
}

void StorageRecord::prepare_use(bool writes, bool is_hosts, Events& after) {
  StorageRecord& all = whole();
  if (all.initial != nullptr) load(all.memory, std::exchange(all.initial, nullptr));
  const auto add_conflicts = [&](const std::vector<Use>& uses) {
    for (const Use& use : uses)
      if (use.begin < memory->offset + memory->size && memory->offset < use.end &&
          !(is_hosts && use.is_hosts))
        after.push_back(use.event);
  };
  add_conflicts(all.writers);
  if (writes) add_conflicts(all.readers);
}

void StorageRecord::note_use(bool writes, bool is_hosts, const std::shared_ptr<gridsan::Event>& event) {
  StorageRecord& all = whole();
  const Use added{memory->offset, memory->offset + memory->size, event, is_hosts};
  // What is ordered after this write is ordered after the uses that it waited for.
  const auto is_superseded = [&](const Use& use) {
    const bool is_live_accessor = is_hosts && use.is_hosts && use.event->times().ended == 0;
    return added.begin <= use.begin && use.end <= added.end && !is_live_accessor;
  };
  if (writes) {
    std::erase_if(all.readers, is_superseded);
    std::erase_if(all.writers, is_superseded);
    all.is_written = true;
    all.is_ahead_of_host |= !is_hosts;
  }
  (writes ? all.writers : all.readers).push_back(added);
}

std::shared_ptr<StorageRecord> storage_at(const void* address) {
  const auto object = simulator().find(address_of(address));
  if (!object) return nullptr;
  const auto registry = lock_global<Registry>();
  const auto found = registry->find(object->address);
  return found == registry->end() ? nullptr : found->second.lock();
}

Storage::Storage(std::size_t bytes, const void* initial, std::shared_ptr<const void> owner,
                 const gridsan::ImageLayout* image, bool is_in_place) {
  const char* const name = image != nullptr ? "image" : "buffer";
  api_call(name, [&] {
    if (bytes > simulator().profile().allocation_bytes) throw std::bad_alloc();
    watch_faults();
    gridsan::MemoryObject object{.size = bytes,
                                 .image = image != nullptr ? std::optional(*image) : std::nullopt};
    if (initial != nullptr) require_host_data(name, {initial, bytes});
    if (initial != nullptr && is_in_place)
      object.storage = std::make_shared<gridsan::Storage>(
          std::span(static_cast<std::byte*>(const_cast<void*>(initial)), bytes));
    record_ = make_record(std::move(object));
  });
  record_->initial = is_in_place ? nullptr : initial;
  record_->host_data = initial;
  record_->owner = std::move(owner);
}

void Storage::assign(const void* contents) const { load(record_->memory, contents); }

Storage Storage::part(std::size_t offset, std::size_t bytes) const {
  if (is_part()) refuse("buffer", errc::invalid, "a sub-buffer cannot be made from a sub-buffer");
  std::shared_ptr<StorageRecord> record;
  api_call("buffer", [&] {
    record = make_record({.storage = record_->memory->storage, .offset = offset, .size = bytes});
  });
  record->parent = record_;
  return Storage(std::move(record));
}

std::size_t Storage::size() const { return record_->memory->size; }
bool Storage::is_part() const { return record_->parent != nullptr; }
void* Storage::device_address() const { return pointer_to(record_->memory->address); }
void* Storage::host_address() const { return record_->bytes(); }

void Storage::check_alignment() const {
  const gridsan::MemoryObject& memory = *record_->memory;
  if (memory.offset % sub_buffer_alignment == 0) return;
  api_call("accessor", [&] {
    refuse(
        errc::invalid,
        {.message = fmt::format("the sub-buffer starts at byte {} of its buffer, which is no multiple of {}",
                                memory.offset, sub_buffer_alignment),
         .mentions = {{memory.created, "the sub-buffer is made here"}},
         .help =
             "align it to info::device::mem_base_addr_align, which counts bits, or use a ranged accessor"});
  });
}

void Storage::set_final_address(void* address) const {
  forget_host_data(record_->memory);
  record_->final_address = address;
  record_->final_action = nullptr;
}

void Storage::set_final_action(std::function<void(const void*)> action) const {
  set_final_address(nullptr);
  record_->final_action = std::move(action);
}

void Storage::set_write_back(bool is_on) const {
  forget_host_data(record_->memory);
  record_->writes_back = is_on;
}

std::shared_ptr<void> Storage::lock(bool writes) const {
  const LazyLocation caller = host_caller();
  const auto event = simulator().create_host_event(caller);
  auto use = std::make_shared<HostUse>(record_, event);
  Events pending;
  {
    const auto order = lock_order();
    record_->prepare_use(writes, true, pending);
    record_->note_use(writes, true, event);
  }
  wait_for(pending, caller);

  const auto order = lock_order();
  note_host_access(record_->memory, writes, caller);
  forget_host_data(record_->whole().memory);
  // Other implementations show the host its own memory, and programs come to count on that.
  if (record_->host_data != nullptr && record_->writes_back && !record_->final_action &&
      std::exchange(record_->is_ahead_of_host, false))
    write_back(*record_);
  return use;
}

std::size_t bytes_in(std::size_t element_bytes, std::size_t first, std::size_t second, std::size_t third) {
  using gridsan::multiply_add;
  return multiply_add(multiply_add(first, second), multiply_add(third, element_bytes));
}

void check_access_range(int dimension, std::size_t offset, std::size_t size, std::size_t extent) {
  api_call("accessor", [&] { require_inside(dimension, offset, size, extent); });
}

void check_sub_buffer(int dimensions, const std::size_t* offset, const std::size_t* size,
                      const std::size_t* extent) {
  api_call("buffer", [&] {
    bool has_several_rows = false;
    for (int each = 0; each < dimensions; ++each) {
      require_inside(each, offset[each], size[each], extent[each]);
      if (has_several_rows && size[each] != extent[each])
        refuse(errc::invalid, {.message = "the elements of a sub-buffer must lie side by side",
                               .help = "take whole rows, or use a ranged accessor"});
      has_several_rows |= size[each] > 1;
    }
  });
}

}  // namespace sycl::detail
