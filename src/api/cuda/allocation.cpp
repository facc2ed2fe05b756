#include "api/cuda/allocation.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <new>

#include "abi/addresses.hpp"
#include "api/common/host_memory_faults.hpp"
#include "api/common/host_pages.hpp"
#include "support/text.hpp"

namespace gridsan::cuda {
namespace {

struct SourceInfo {
  std::string_view noun;
  std::string_view freed_by;
};

constexpr std::array sources_table{
    SourceInfo{"device memory", "cudaFree"},
    SourceInfo{"stream-ordered memory", "cudaFreeAsync"},
    SourceInfo{"managed memory", "cudaFree"},
    SourceInfo{"pinned host memory", "cudaFreeHost"},
    SourceInfo{"registered host memory", "cudaHostUnregister"},
    SourceInfo{"an array", "cudaFreeArray"},
    SourceInfo{"a variable, or memory that a kernel allocated", ""},
};

const SourceInfo& info(Source source) { return sources_table.at(static_cast<std::size_t>(source)); }

struct Entry {
  Allocation allocation;
  std::vector<std::weak_ptr<const MemoryObject>> views;
};

struct Heap {
  std::map<std::uint64_t, Entry> by_address;
  Quarantine quarantine;
};

std::optional<KnownMemory> known_memory(const void* pointer) {
  const std::optional found = find_allocation(pointer);
  if (!found) return std::nullopt;
  return {{found->address, found->size, !found->memory, found->created, found->freed}};
}

void quarantine(Heap& heap, Allocation& allocation, const LazyLocation& caller) {
  allocation.memory = nullptr;
  allocation.freed = caller;
  for (const std::uint64_t address : heap.quarantine.admit(allocation.backing.get(), allocation.size))
    heap.by_address.erase(address);
}

/// Takes it off the books, and gives its objects. None if another thread has just done so.
std::vector<Memory> forget(const Allocation& allocation, const LazyLocation& caller) {
  const auto heap = lock_global<Heap>();
  const auto found = heap->by_address.find(allocation.address);
  if (found == heap->by_address.end() || found->second.allocation.memory != allocation.memory) return {};
  std::vector<Memory> objects{allocation.memory};
  for (const auto& view : found->second.views)
    if (Memory live = view.lock()) objects.push_back(std::move(live));
  if (allocation.source == Source::managed || allocation.source == Source::pinned)
    quarantine(*heap, found->second.allocation, caller);
  else
    heap->by_address.erase(found);
  return objects;
}

std::vector<Allocation> live_allocations() {
  std::vector<Allocation> live;
  const auto heap = lock_global<Heap>();
  for (const auto& [address, entry] : heap->by_address)
    if (entry.allocation.memory && entry.allocation.source != Source::other) live.push_back(entry.allocation);
  return live;
}

void report_leak(const Allocation& allocation) {
  if (allocation.source == Source::registered || !simulator().checks(Kind::leak)) return;
  simulator().report({.kind = Kind::leak,
                      .message = fmt::format("{} of {} is never freed", info(allocation.source).noun,
                                             counted(allocation.size, "byte")),
                      .location = allocation.created(),
                      .label = "allocated here",
                      .help = fmt::format("call {}", info(allocation.source).freed_by)});
}

/// A library's destructor runs after the program's exit handlers and static destructors, which may still
/// free.
[[gnu::destructor]] void report_leaks() { std::ranges::for_each(live_allocations(), report_leak); }

Allocation with_object(Allocation allocation, Memory object) {
  allocation.address = object->address;
  allocation.size = object->size;
  allocation.created = object->created;
  allocation.freed = object->freed;
  if (object->storage) allocation.memory = std::move(object);
  return allocation;
}

}  // namespace

bool Allocation::host_can_reach() const { return addresses::is_host(address); }

void Allocation::require_live(std::string_view what) const {
  if (memory) return;
  refuse(cudaErrorInvalidValue, {.kind = Kind::use_after_free,
                                 .message = fmt::format("{} is memory that has been freed", what),
                                 .mentions = {{freed, "freed here"}, {created, "allocated here"}},
                                 .help = "free it once, after its last use"});
}

void* adopt(Allocation allocation, Memory memory) {
  watch_host_memory({.device = simulator,
                     .find = known_memory,
                     .reachable_memory = "pinned or managed memory",
                     .how_to_reach = "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged"});
  const std::uint64_t address = memory->address;
  lock_global<Heap>()->by_address[address] = {.allocation =
                                                  with_object(std::move(allocation), std::move(memory))};
  return pointer_to(address);
}

void* allocate(Allocation allocation, MemoryObject object) {
  if (object.size > simulator().profile().allocation_bytes) throw std::bad_alloc();
  object.created = host_caller();
  return adopt(std::move(allocation), simulator().allocate(std::move(object)));
}

void* allocate_on_host(Allocation allocation, std::uint64_t size) {
  allocation.backing = map_host_pages(size);
  auto storage =
      std::make_shared<Storage>(std::span(static_cast<std::byte*>(allocation.backing.get()), size));
  return allocate(std::move(allocation),
                  {.storage = std::move(storage), .size = size, .host_addressable = true});
}

std::optional<Allocation> find_allocation(const void* pointer) {
  const std::uint64_t address = address_of(pointer);
  if (addresses::is_host(address)) {
    const auto heap = lock_global<Heap>();
    const auto above = heap->by_address.upper_bound(address);
    if (above == heap->by_address.begin()) return std::nullopt;
    const Allocation& below = std::prev(above)->second.allocation;
    const std::uint64_t reach = below.size + (below.backing ? host_gap_bytes : 0);
    return address - below.address < reach ? std::optional(below) : std::nullopt;
  }
  Memory object = simulator().find(address);
  if (!object) return std::nullopt;
  const auto heap = lock_global<Heap>();
  const auto known = heap->by_address.find(object->address);
  return known == heap->by_address.end() ? with_object({}, std::move(object)) : known->second.allocation;
}

bool overlaps_allocation(const void* pointer, std::uint64_t size) {
  if (find_allocation(pointer)) return true;
  const auto heap = lock_global<Heap>();
  const auto above = heap->by_address.upper_bound(address_of(pointer));
  return above != heap->by_address.end() && above->first - address_of(pointer) < size;
}

Memory allocate_view(const Allocation& allocation, MemoryObject view) {
  view.storage = allocation.memory->storage;
  view.offset += allocation.memory->offset;
  view.created = host_caller();
  Memory object = simulator().allocate(std::move(view));
  const auto heap = lock_global<Heap>();
  if (const auto entry = heap->by_address.find(allocation.address); entry != heap->by_address.end()) {
    std::erase_if(entry->second.views, [](const auto& earlier) { return earlier.expired(); });
    entry->second.views.emplace_back(object);
  }
  return object;
}

Allocation require_freeable(const void* pointer, std::initializer_list<Source> sources, cudaError_t code) {
  const std::optional<Allocation> found = find_allocation(pointer);
  if (!found)
    refuse(
        code,
        {.message = fmt::format("the pointer is not to {}", info(*sources.begin()).noun),
         .help = "pass a pointer that CUDA returned; what comes from malloc or new goes to free or delete"});
  if (!found->memory)
    refuse(code, {.kind = Kind::use_after_free,
                  .message = "the memory is freed a second time",
                  .mentions = {{found->freed, "first freed here"}, {found->created, "allocated here"}},
                  .help = "give the memory one owner, or set the pointer to null once it is freed"});
  const SourceInfo& source = info(found->source);
  if (std::ranges::find(sources, found->source) == sources.end())
    refuse(code, {.message = fmt::format("this call cannot free {}", source.noun),
                  .mentions = {{found->created, "allocated here"}},
                  .help = source.freed_by.empty() ? "" : fmt::format("call {}", source.freed_by)});
  if (address_of(pointer) != found->address)
    refuse(code, {.message = fmt::format("the pointer is at offset {} of its allocation, not at the start",
                                         static_cast<std::int64_t>(address_of(pointer) - found->address)),
                  .mentions = {{found->created, "allocated here"}},
                  .help = "pass the pointer that the allocation returned"});
  return *found;
}

void release(const Allocation& allocation, const Stream* stream) {
  const LazyLocation caller = host_caller();
  for (Memory& object : forget(allocation, caller)) {
    if (stream != nullptr)
      submit(*stream, FreeCommand{std::move(object)});
    else
      simulator().free(object, caller);
  }
}

void release_all() {
  for (const Allocation& allocation : live_allocations()) {
    report_leak(allocation);
    release(allocation);
  }
}

std::uint64_t device_bytes_in_use() {
  std::uint64_t bytes = 0;
  for (const Allocation& allocation : live_allocations())
    if (!allocation.host_can_reach()) bytes += allocation.size;
  return bytes;
}

}  // namespace gridsan::cuda
