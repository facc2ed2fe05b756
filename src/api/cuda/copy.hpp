// Every copy and set comes down to boxes of bytes, which are checked here.
#pragma once

#include <optional>
#include <string_view>

#include "api/common/pitches.hpp"
#include "api/cuda/allocation.hpp"

namespace gridsan::cuda {

/// Where a box starts, and how its rows and slices lie.
struct Side {
  std::string_view what;                 ///< "the source"
  std::optional<Allocation> allocation;  ///< Live. Absent for ordinary host memory.
  std::uint64_t address = 0;
  Pitches pitches;

  /// How many bytes lie between the start and the end of the memory, up to `wanted`.
  [[nodiscard]] std::uint64_t room(std::uint64_t wanted) const;
  /// What is wrong, unless the box is inside the memory.
  [[nodiscard]] std::optional<Misuse> overrun(const Dim3& extent) const;
  void require_inside(const Dim3& extent) const;
};

inline constexpr std::string_view source = "the source";
inline constexpr std::string_view destination = "the destination";

/// Refuses a pointer that is null, wild or freed.
Side linear_side(const void* pointer, std::string_view what, Pitches pitches = {}, const Dim3& origin = {});

inline cudaPitchedPtr rows_at(const void* pointer, std::size_t pitch) {
  return {.ptr = const_cast<void*>(pointer), .pitch = pitch};
}

/// Refuses a pitch that is less than the width.
Side pitched_side(const cudaPitchedPtr& memory, std::string_view what, std::uint64_t width,
                  const Dim3& origin = {});

/// The stream of a call, and whether its name ends in `Async`.
struct Timing {
  cudaStream_t stream = nullptr;
  bool is_async = false;
};

constexpr Timing async(cudaStream_t stream) { return {.stream = stream, .is_async = true}; }

void copy(const Side& to, const Side& from, Dim3 extent, cudaMemcpyKind kind, Timing timing);
void fill(const Side& to, int value, Dim3 extent, Timing timing);

}  // namespace gridsan::cuda
