#include "api/sycl/usm.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <new>
#include <sycl/host/usm.hpp>

#include "abi/addresses.hpp"
#include "api/common/host_memory_faults.hpp"
#include "api/common/host_pages.hpp"
#include "api/common/pitches.hpp"
#include "support/text.hpp"

namespace sycl {
namespace detail {
namespace {

using gridsan::counted;
using gridsan::KnownMemory;

struct Allocation : KnownMemory {
  usm::alloc kind = usm::alloc::unknown;
  Memory memory;  ///< Null once it is freed.
  std::shared_ptr<void> pages;
};

struct Heap {
  std::map<std::uint64_t, Allocation> by_address;
  gridsan::Quarantine quarantine;
};

Allocation describe(Memory object) {
  const bool is_freed = !object->storage;
  return {{object->address, object->size, is_freed, object->created, object->freed},
          usm::alloc::unknown,
          is_freed ? nullptr : std::move(object),
          nullptr};
}

/// Of a buffer, or of freed device memory, it gives no kind.
std::optional<Allocation> find_allocation(const void* pointer) {
  std::uint64_t address = address_of(pointer);
  Memory object;
  if (!gridsan::addresses::is_host(address)) {
    object = simulator().find(address);
    if (!object) return std::nullopt;
    address = object->address;
  }
  const auto heap = lock_global<Heap>();
  if (const auto above = heap->by_address.upper_bound(address); above != heap->by_address.begin()) {
    const Allocation& below = std::prev(above)->second;
    if (address - below.address < below.size + gridsan::host_gap_bytes) return below;
  }
  return object ? std::optional(describe(std::move(object))) : std::nullopt;
}

Allocation make_allocation(std::uint64_t size, std::uint64_t alignment, usm::alloc kind) {
  if (size > simulator().profile().allocation_bytes) throw std::bad_alloc();
  gridsan::MemoryObject object{.size = size, .created = host_caller()};
  std::shared_ptr<void> pages;
  if (kind != usm::alloc::device) {
    const std::uint64_t slack = alignment > gridsan::host_gap_bytes ? alignment : 0;
    pages = gridsan::map_host_pages(gridsan::multiply_add(size, 1, slack));
    auto* const start =
        static_cast<std::byte*>(pages.get()) + (slack != 0 ? -address_of(pages.get()) % slack : 0);
    object.storage = std::make_shared<gridsan::Storage>(std::span(start, size));
    object.host_addressable = true;
  }
  Allocation allocation = describe(simulator().allocate(std::move(object)));
  allocation.kind = kind;
  allocation.pages = std::move(pages);
  return allocation;
}

/// Empty if the pointer may be freed.
std::optional<Misuse> objection_to_free(const void* pointer, const std::optional<Allocation>& found) {
  if (found && found->is_freed)
    return {{.kind = Kind::use_after_free,
             .message = "the memory is freed a second time",
             .mentions = {{found->freed, "first freed here"}, {found->created, "allocated here"}},
             .help = "give the memory one owner, or set the pointer to null once it is freed"}};
  if (!found || found->kind == usm::alloc::unknown)
    return {{.message = "the pointer is not to USM",
             .help = "what comes from std::malloc or new goes to std::free or delete"}};
  if (address_of(pointer) == found->address) return std::nullopt;
  return {{.message = fmt::format("the pointer is at offset {} of its allocation, not at the start",
                                  static_cast<std::int64_t>(address_of(pointer) - found->address)),
           .mentions = {{found->created, "allocated here"}},
           .help = "pass the pointer that the allocation returned"}};
}

void release(const Allocation& allocation) {
  const LazyLocation caller = host_caller();
  simulator().free(allocation.memory, caller);
  const auto heap = lock_global<Heap>();
  if (!allocation.pages) {
    heap->by_address.erase(allocation.address);
    return;
  }
  Allocation& kept = heap->by_address.at(allocation.address);
  kept.memory = nullptr;
  kept.is_freed = true;
  kept.freed = caller;
  for (const std::uint64_t address : heap->quarantine.admit(pointer_to(kept.address), kept.size))
    heap->by_address.erase(address);
}

void free_pointer(void* pointer) {
  if (pointer == nullptr) return;
  api_call("sycl::free", [&] {
    const std::optional found = find_allocation(pointer);
    if (const std::optional objection = objection_to_free(pointer, found))
      report("sycl::free", *objection);
    else
      release(*found);
  });
}

/// A library's destructor runs after the program's static destructors, which may still free.
[[gnu::destructor]] void report_leaks() {
  const auto heap = lock_global<Heap>();
  for (const auto& [address, allocation] : heap->by_address) {
    if (allocation.is_freed || !simulator().checks(Kind::leak)) continue;
    simulator().report({.kind = Kind::leak,
                        .message = fmt::format("USM of {} is never freed", counted(allocation.size, "byte")),
                        .location = allocation.created(),
                        .label = "allocated here",
                        .help = "call sycl::free"});
  }
}

Region resolve_on_host(const char* call, const Box& box, std::string_view what) {
  Region region{{.host = static_cast<std::byte*>(const_cast<void*>(box.start))}, box.bytes()};
  if (box.start != nullptr && gridsan::is_mapped(address_of(box.start), box.bytes())) return region;
  if (box.start == nullptr)
    report(call, {.kind = Kind::invalid_access, .message = fmt::format("{} is null", what)});
  else
    report(call, {.kind = Kind::out_of_bounds,
                  .message = fmt::format("{} takes {}, and runs into addresses where the host has no memory",
                                         what, counted(box.bytes(), "byte"))});
  return {};
}

}  // namespace

void watch_faults() {
  gridsan::watch_host_memory(
      {.device = simulator,
       .find = [](const void* pointer) -> std::optional<KnownMemory> { return find_allocation(pointer); },
       .reachable_memory = "host or shared USM",
       .how_to_reach = "copy the data with queue::memcpy, or allocate it with malloc_shared"});
}

Region resolve(const char* call, const Box& box, std::string_view what) {
  if (box.bytes() == 0) return {};
  const std::optional found = find_allocation(box.start);
  if (!found) return resolve_on_host(call, box, what);
  if (found->is_freed) {
    report(call, {.kind = Kind::use_after_free,
                  .message = fmt::format("{} is memory that has been freed", what),
                  .mentions = {{found->freed, "freed here"}, {found->created, "allocated here"}},
                  .help = "free it once, after its last use"});
    return {};
  }
  const std::uint64_t offset = address_of(box.start) - found->address;
  const std::uint64_t room = offset < found->size ? found->size - offset : 0;
  if (box.bytes() > room)
    report(
        call,
        {.kind = Kind::out_of_bounds,
         .message = fmt::format("{} takes {} from offset {}, in an allocation of {}", what,
                                counted(box.bytes(), "byte"), static_cast<std::int64_t>(offset), found->size),
         .mentions = {{found->created, "allocated here"}},
         .help = "memcpy and memset count bytes; copy, fill, buffers and the typed mallocs count elements"});
  return {
      {.memory = found->memory, .offset = offset, .row_pitch = box.row_pitch, .slice_pitch = box.slice_pitch},
      std::min<std::uint64_t>(box.bytes(), room)};
}

void* allocate(std::size_t alignment, std::size_t count, std::size_t element_bytes, usm::alloc kind) {
  if (count == 0 || kind == usm::alloc::unknown || std::popcount(alignment) > 1) return nullptr;
  watch_faults();
  try {
    const Allocation allocation =
        make_allocation(gridsan::multiply_add(count, element_bytes), alignment, kind);
    lock_global<Heap>()->by_address[allocation.address] = allocation;
    return pointer_to(allocation.address);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

}  // namespace detail

void free(void* pointer, const context& /*owner*/) { detail::free_pointer(pointer); }
void free(void* pointer, const queue& /*owner*/) { detail::free_pointer(pointer); }

usm::alloc get_pointer_type(const void* pointer, const context& /*owner*/) {
  const std::optional found = detail::find_allocation(pointer);
  const bool is_inside =
      found && !found->is_freed && detail::address_of(pointer) - found->address < found->size;
  return is_inside ? found->kind : usm::alloc::unknown;
}

device get_pointer_device(const void* pointer, const context& owner) {
  if (get_pointer_type(pointer, owner) == usm::alloc::unknown)
    detail::throw_error(errc::invalid, "the pointer is not to USM");
  return owner.get_devices().front();
}

}  // namespace sycl
