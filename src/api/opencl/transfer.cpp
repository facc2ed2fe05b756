#include "api/opencl/transfer.hpp"

#include <bit>

#include "api/opencl/mapping.hpp"
#include "api/opencl/platform.hpp"

namespace gridsan::opencl {

void enqueue_copy(Enqueue& enqueue, const Box& from, const Box& to, cl_bool blocking) {
  require(!overlap(from, to), CL_MEM_COPY_OVERLAP, "the bytes of `{}` and of `{}` overlap", from.argument,
          to.argument);
  check_unmapped(enqueue, from, Touches::reads);
  check_unmapped(enqueue, to, Touches::writes);

  enqueue.submit(CopyCommand{.from = from.place, .to = to.place, .extent = from.extent}, blocking);
}

void enqueue_fill(Enqueue& enqueue, const Box& to, std::vector<std::byte> pattern) {
  check_unmapped(enqueue, to, Touches::writes);

  enqueue.submit(FillCommand{.to = to.place, .extent = to.extent, .pattern = std::move(pattern)});
}

std::vector<std::byte> read_pattern(const void* pattern, std::size_t pattern_size, std::size_t start,
                                    std::size_t size) {
  require_pointer(pattern, "pattern");
  require(std::has_single_bit(pattern_size) && pattern_size <= limits::base_alignment, CL_INVALID_VALUE,
          "`pattern_size` is {}, but must be a power of two, at most {}", pattern_size,
          limits::base_alignment);
  require(start % pattern_size == 0, CL_INVALID_VALUE,
          "the fill does not start at a multiple of `pattern_size`, which is {}", pattern_size);
  require(size % pattern_size == 0, CL_INVALID_VALUE,
          "`size` is {} bytes, which is no multiple of `pattern_size`, {}", size, pattern_size);
  const auto* bytes = static_cast<const std::byte*>(pattern);
  return {bytes, bytes + pattern_size};
}

void enqueue_migration(Enqueue& enqueue, cl_mem_migration_flags flags) {
  constexpr cl_mem_migration_flags known =
      CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  require((flags & ~known) == 0, CL_INVALID_VALUE, "`flags` has the unknown bits {:#x}", flags & ~known);
  enqueue.submit(MarkerCommand{});
}

}  // namespace gridsan::opencl
