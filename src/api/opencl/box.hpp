// The bytes that one side of a transfer covers.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "api/common/pitches.hpp"
#include "runtime/commands.hpp"

namespace gridsan::opencl {

/// Invariants: it lies inside its object, and its rows ascend without overlapping.
struct Box {
  Place place;
  Dim3 extent{0, 1, 1};       ///< Bytes in a row, rows, slices.
  std::string_view argument;  ///< What the call names it.

  /// Its first byte, where the host can reach it.
  [[nodiscard]] std::byte* start() const;
  [[nodiscard]] const Storage* storage() const;
};

/// Fills in the pitches that are 0, and refuses those too small for `extent`. Their arguments are named
/// `prefix` and `row_pitch` or `slice_pitch`.
Pitches resolve_pitches(Pitches given, const Dim3& extent, std::string_view prefix,
                        cl_int code = CL_INVALID_VALUE);

/// Refuses null.
Dim3 read_triple(const std::size_t* values, std::string_view argument);
/// Refuses null, and sides of 0.
Dim3 read_region(const std::size_t* region);

/// Refuses null, and a box that runs out of the host's memory.
Box host_box(const void* pointer, std::string_view argument, const Dim3& extent, Pitches pitches = {},
             const Dim3& origin = {});

/// Whether two boxes share a byte.
bool overlap(const Box& a, const Box& b);

}  // namespace gridsan::opencl
