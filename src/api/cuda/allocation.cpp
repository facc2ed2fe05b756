#include "api/cuda/allocation.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "api/common/allocation_table.hpp"
#include "api/common/host_memory_faults.hpp"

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

using Allocations = AllocationTable<Allocation>;

/// What the program has allocated by a call, and not freed.
std::vector<Allocation> live_allocations() {
  std::vector<Allocation> live = Allocations::live();
  std::erase_if(live, [](const Allocation& each) { return each.purpose.source == Source::other; });
  return live;
}

void report_leak(const Allocation& allocation) {
  const SourceInfo& source = info(allocation.purpose.source);
  if (allocation.purpose.source != Source::registered)
    allocation.report_leak(simulator(), source.noun, source.freed_by);
}

/// A library's destructor runs after the program's exit handlers and static destructors, which may still
/// free.
[[gnu::destructor]] void report_leaks() { std::ranges::for_each(live_allocations(), report_leak); }

Memory allocate_object(MemoryObject object) {
  if (object.size > simulator().profile().allocation_bytes) throw std::bad_alloc();
  object.created = host_caller();
  return simulator().allocate(std::move(object));
}

}  // namespace

bool Allocation::host_can_reach() const { return addresses::is_host(address); }

void Allocation::require_live(std::string_view what) const {
  if (!memory) refuse(cudaErrorInvalidValue, use_after_free(what));
}

void* adopt(Purpose purpose, Memory memory, std::shared_ptr<void> pages) {
  watch_host_memory(
      {.device = simulator,
       .find = [](const void* pointer) -> std::optional<KnownMemory> { return find_allocation(pointer); },
       .reachable_memory = "pinned or managed memory",
       .how_to_reach = "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged"});
  Allocation allocation{{.pages = std::move(pages)},
                        std::move(purpose),
                        std::make_shared<decltype(Allocation::views)::element_type>()};
  allocation.describe(std::move(memory));
  return Allocations::add(std::move(allocation));
}

void* allocate(Purpose purpose, MemoryObject object) {
  return adopt(std::move(purpose), allocate_object(std::move(object)));
}

void* allocate_on_host(Purpose purpose, std::uint64_t size) {
  const std::shared_ptr<void> pages = map_host_pages(size);
  const auto storage = std::make_shared<Storage>(std::span(static_cast<std::byte*>(pages.get()), size));
  return adopt(std::move(purpose),
               allocate_object({.storage = storage, .size = size, .host_addressable = true}), pages);
}

std::optional<Allocation> find_allocation(const void* pointer) {
  return Allocations::find(simulator(), pointer);
}

bool overlaps_allocation(const void* pointer, std::uint64_t size) {
  return find_allocation(pointer) || Allocations::has_start_in(address_of(pointer), size);
}

Memory allocate_view(const Allocation& allocation, MemoryObject view) {
  view.storage = allocation.memory->storage;
  view.offset += allocation.memory->offset;
  view.created = host_caller();
  Memory object = simulator().allocate(std::move(view));
  if (allocation.views) {
    const auto views = allocation.views->lock();
    std::erase_if(*views, [](const auto& earlier) { return earlier.expired(); });
    views->emplace_back(object);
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
  const SourceInfo& source = info(found->purpose.source);
  if (found->memory && std::ranges::find(sources, found->purpose.source) == sources.end())
    refuse(code, {.message = fmt::format("this call cannot free {}", source.noun),
                  .mentions = {{found->created, "allocated here"}},
                  .help = source.freed_by.empty() ? "" : fmt::format("call {}", source.freed_by)});
  if (std::optional<Misuse> objection = found->objection_to_free(pointer))
    refuse(code, std::move(*objection));
  return *found;
}

void release(const Allocation& allocation, const Stream* stream) {
  const LazyLocation caller = host_caller();
  if (!Allocations::remove(allocation, caller)) return;
  std::vector<Memory> objects{allocation.memory};
  for (const auto& view : allocation.views->copy())
    if (Memory live = view.lock()) objects.push_back(std::move(live));
  for (Memory& object : objects) {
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
