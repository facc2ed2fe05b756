#include "api/opencl/box.hpp"

#include "api/common/known_memory.hpp"
#include "api/common/pointers.hpp"
#include "api/opencl/error.hpp"

namespace gridsan::opencl {
namespace {

Pitches pitches_of(const Box& box) { return {.row = box.place.row_pitch, .slice = box.place.slice_pitch}; }

std::uint64_t row_count(const Box& box) { return box.extent[0] == 0 ? 0 : box.extent[1] * box.extent[2]; }

std::uint64_t row_address(const Box& box, std::uint64_t row) {
  return address_of(box.start()) + offset_of({0, row % box.extent[1], row / box.extent[1]}, pitches_of(box));
}

}  // namespace

std::byte* Box::start() const {
  return (place.memory ? place.memory->storage->data() + place.memory->offset : place.host) + place.offset;
}

const Storage* Box::storage() const { return place.memory ? place.memory->storage.get() : nullptr; }

Pitches resolve_pitches(Pitches given, const Dim3& extent, std::string_view prefix, cl_int code) {
  const auto at_least = [&](std::uint64_t pitch, std::uint64_t least, std::string_view part) {
    if (pitch == 0) return least;
    if (pitch < least)
      refuse(code, {.message = fmt::format("`{}{}_pitch` is {}, but a {} takes {} bytes", prefix, part, pitch,
                                           part, least),
                    .help = "give pitches in bytes, or 0 where there is no padding"});
    return pitch;
  };
  const std::uint64_t row = at_least(given.row, extent[0], "row");
  return {.row = row, .slice = at_least(given.slice, multiply_add(row, extent[1]), "slice")};
}

Dim3 read_triple(const std::size_t* values, std::string_view argument) {
  require_pointer(values, argument);
  return {values[0], values[1], values[2]};
}

Dim3 read_region(const std::size_t* region) {
  const Dim3 sides = read_triple(region, "region");
  for (std::size_t axis = 0; axis < sides.size(); ++axis)
    if (sides.at(axis) == 0)
      refuse(CL_INVALID_VALUE, {.message = fmt::format("`region[{}]` is 0", axis),
                                .help = "give 1 for the dimensions that are not used"});
  return sides;
}

Box host_box(const void* pointer, std::string_view argument, const Dim3& extent, Pitches pitches,
             const Dim3& origin) {
  require_pointer(pointer, argument);
  const std::uint64_t start = multiply_add(1, address_of(pointer), offset_of(origin, pitches));
  if (auto misuse = host_overrun(quote(argument), start, span_of(extent, pitches)); misuse && extent[0] != 0)
    refuse(CL_INVALID_VALUE, std::move(*misuse));
  return {.place = {.host = static_cast<std::byte*>(const_cast<void*>(pointer)),
                    .offset = offset_of(origin, pitches),
                    .row_pitch = pitches.row,
                    .slice_pitch = pitches.slice},
          .extent = extent,
          .argument = argument};
}

bool overlap(const Box& a, const Box& b) {
  if (a.storage() != b.storage()) return false;
  // Both lists of rows ascend, so one merging walk meets every pair that could overlap.
  for (std::uint64_t row_a = 0, row_b = 0; row_a < row_count(a) && row_b < row_count(b);) {
    if (row_address(a, row_a) + a.extent[0] <= row_address(b, row_b))
      ++row_a;
    else if (row_address(b, row_b) + b.extent[0] <= row_address(a, row_a))
      ++row_b;
    else
      return true;
  }
  return false;
}

}  // namespace gridsan::opencl
