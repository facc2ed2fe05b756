// The host's subscripts. The engine checks those of kernels.
#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <sycl/detail/storage.hpp>
#include <vector>

#include "api/sycl/call.hpp"

namespace sycl::detail {
namespace {

thread_local bool allows_end = false;

std::string joined(std::span<const std::size_t> numbers, std::string_view separator) {
  std::string text;
  for (const std::size_t number : numbers) text += fmt::format("{}{}", text.empty() ? "" : separator, number);
  return text;
}

}  // namespace

/// The front end calls this round a subscript whose element is not accessed on the spot.
extern "C" void __gridsan_sycl_allow_end(int is_allowed) { allows_end = is_allowed != 0; }

void* stray_element(const void* element, std::size_t bytes, int dimensions, const std::size_t* index,
                    const std::size_t* range) noexcept {
  const std::span indices(index, dimensions);
  const std::span extents(range, dimensions);
  if (allows_end && std::ranges::equal(indices, extents, std::less_equal()))
    return const_cast<void*>(element);
  report("operator[]",
         {.kind = Kind::out_of_bounds,
          .message = fmt::format("the host uses the index [{}], outside its accessor's range of {}",
                                 joined(indices, "]["), joined(extents, " x ")),
          .help = "an accessor's indices start at 0, whatever its offset"});
  // As in a kernel, a read gives zero and a write is lost.
  struct alignas(128) Line {
    std::byte bytes[128];
  };
  thread_local std::vector<Line> stand_in;
  stand_in.assign(std::max(stand_in.size(), bytes / sizeof(Line) + 1), {});
  return stand_in.data();
}

}  // namespace sycl::detail
