#include "api/sycl/usm.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <sycl/host/usm.hpp>

#include "api/common/allocation_table.hpp"
#include "api/common/host_memory_faults.hpp"
#include "api/common/pitches.hpp"

namespace sycl {
namespace detail {
namespace {

using gridsan::KnownMemory;

struct Allocation : KnownMemory {
  usm::alloc kind = usm::alloc::unknown;  ///< Also of a buffer, and of device memory that is freed.
};

using Allocations = gridsan::AllocationTable<Allocation>;

std::optional<Allocation> find_allocation(const void* pointer) {
  return Allocations::find(simulator(), pointer);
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
  Allocation allocation{{.pages = std::move(pages)}, kind};
  allocation.describe(simulator().allocate(std::move(object)));
  return allocation;
}

/// Empty if the pointer may be freed.
std::optional<Misuse> objection_to_free(const void* pointer, const std::optional<Allocation>& found) {
  if (found && (!found->memory || found->kind != usm::alloc::unknown))
    return found->objection_to_free(pointer);
  return {{.message = "the pointer is not to USM",
           .help = "what comes from std::malloc or new goes to std::free or delete"}};
}

void release(const Allocation& allocation) {
  const LazyLocation caller = host_caller();
  if (Allocations::remove(allocation, caller)) simulator().free(allocation.memory, caller);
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
  for (const Allocation& allocation : Allocations::live())
    allocation.report_leak(simulator(), "USM", "sycl::free");
}

Region resolve_on_host(const char* call, const Box& box, std::string_view what) {
  const std::optional<Misuse> misuse =
      box.start == nullptr ? Misuse{.kind = Kind::invalid_access, .message = fmt::format("{} is null", what)}
                           : gridsan::host_overrun(what, address_of(box.start), box.bytes());
  if (!misuse) return {{.host = static_cast<std::byte*>(const_cast<void*>(box.start))}, box.bytes()};
  report(call, *misuse);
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
  if (!found->memory) {
    report(call, found->use_after_free(what));
    return {};
  }
  const std::uint64_t offset = address_of(box.start) - found->address;
  const std::uint64_t room = found->room_from(address_of(box.start));
  if (box.bytes() > room) {
    Misuse misuse = found->overrun(what, address_of(box.start), box.bytes());
    misuse.help = "memcpy and memset count bytes; copy, fill, buffers and the typed mallocs count elements";
    report(call, misuse);
  }
  return {
      {.memory = found->memory, .offset = offset, .row_pitch = box.row_pitch, .slice_pitch = box.slice_pitch},
      std::min<std::uint64_t>(box.bytes(), room)};
}

void* allocate(std::size_t alignment, std::size_t count, std::size_t element_bytes, usm::alloc kind) {
  if (count == 0 || kind == usm::alloc::unknown || std::popcount(alignment) > 1) return nullptr;
  watch_faults();
  try {
    return Allocations::add(make_allocation(gridsan::multiply_add(count, element_bytes), alignment, kind));
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

}  // namespace detail

void free(void* pointer, const context& /*owner*/) { detail::free_pointer(pointer); }
void free(void* pointer, const queue& /*owner*/) { detail::free_pointer(pointer); }

usm::alloc get_pointer_type(const void* pointer, const context& /*owner*/) {
  const std::optional found = detail::find_allocation(pointer);
  const bool is_inside = found && found->memory && found->room_from(detail::address_of(pointer)) != 0;
  return is_inside ? found->kind : usm::alloc::unknown;
}

device get_pointer_device(const void* pointer, const context& owner) {
  if (get_pointer_type(pointer, owner) == usm::alloc::unknown)
    detail::throw_error(errc::invalid, "the pointer is not to USM");
  return owner.get_devices().front();
}

}  // namespace sycl
