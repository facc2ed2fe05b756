#include "api/common/known_memory.hpp"

#include <algorithm>
#include <utility>

#include "api/common/host_pages.hpp"
#include "api/common/pointers.hpp"
#include "support/text.hpp"

namespace gridsan {

void KnownMemory::describe(Memory object) {
  address = object->address;
  size = object->size;
  created = object->created;
  freed = object->freed;
  memory = object->storage ? std::move(object) : nullptr;
}

std::uint64_t KnownMemory::room_from(std::uint64_t start) const {
  return start - address < size ? size - (start - address) : 0;
}

Misuse KnownMemory::use_after_free(std::string_view what) const {
  return {.kind = Kind::use_after_free,
          .message = fmt::format("{} is memory that has been freed", what),
          .mentions = {{freed, "freed here"}, {created, "allocated here"}},
          .help = "free it once, after its last use"};
}

Misuse KnownMemory::overrun(std::string_view what, std::uint64_t start, std::uint64_t bytes) const {
  return {.kind = Kind::out_of_bounds,
          .message = fmt::format("{} takes {} from offset {}, in an allocation of {}", what,
                                 counted(bytes, "byte"), static_cast<std::int64_t>(start - address), size),
          .mentions = {{created, "allocated here"}}};
}

std::optional<Misuse> KnownMemory::objection_to_free(const void* pointer) const {
  if (!memory)
    return {{.kind = Kind::use_after_free,
             .message = "the memory is freed a second time",
             .mentions = {{freed, "first freed here"}, {created, "allocated here"}},
             .help = "give the memory one owner, or set the pointer to null once it is freed"}};
  if (address_of(pointer) == address) return std::nullopt;
  return {{.message = fmt::format("the pointer is at offset {} of its allocation, not at the start",
                                  static_cast<std::int64_t>(address_of(pointer) - address)),
           .mentions = {{created, "allocated here"}},
           .help = "pass the pointer that the allocation returned"}};
}

void KnownMemory::report_leak(Device& device, std::string_view noun, std::string_view call) const {
  if (!device.checks(Kind::leak)) return;
  device.report({.kind = Kind::leak,
                 .message = fmt::format("{} of {} is never freed", noun, counted(size, "byte")),
                 .location = created(),
                 .label = "allocated here",
                 .help = fmt::format("call {}", call)});
}

std::optional<Misuse> host_overrun(std::string_view what, std::uint64_t start, std::uint64_t bytes) {
  if (is_mapped(start, bytes)) return std::nullopt;
  return {{.kind = Kind::out_of_bounds,
           .message = fmt::format("{} takes {}, and runs into addresses where the host has no memory", what,
                                  counted(bytes, "byte")),
           .help = "compare the size, in bytes, with that of the host's array"}};
}

std::optional<Misuse> partial_overlap(std::uint64_t one, std::uint64_t other, std::uint64_t bytes) {
  const std::uint64_t distance = std::max(one, other) - std::min(one, other);
  if (distance == 0 || distance >= bytes) return std::nullopt;
  return {{.message =
               fmt::format("the source and the destination overlap by {}", counted(bytes - distance, "byte")),
           .help = "copy by way of a second allocation"}};
}

}  // namespace gridsan
