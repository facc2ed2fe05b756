// The work that a queue can be given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "abi/geometry.hpp"
#include "engine/address_space.hpp"
#include "runtime/program.hpp"

namespace gridsan {

/// An object in device memory. It is freed when the last handle goes, and commands hold handles.
using Memory = std::shared_ptr<const MemoryObject>;

/// One side of a transfer: where its box starts, and how rows and slices lie. The caller has checked that
/// the box is inside the object.
struct Place {
  Memory memory;              ///< Null for host memory.
  std::byte* host = nullptr;  ///< Only read, if it is a source.
  std::uint64_t offset = 0;
  std::uint64_t row_pitch = 0;
  std::uint64_t slice_pitch = 0;
};

struct CopyCommand {
  Place from;
  Place to;
  Dim3 extent{0, 1, 1};  ///< Bytes in a row, rows, slices.
};

struct FillCommand {
  Place to;
  Dim3 extent{0, 1, 1};
  std::vector<std::byte> pattern;
};

/// The host gets to read or write these bytes directly, as by a map or an unmap.
struct HostAccessCommand {
  Place place;
  Dim3 extent{0, 1, 1};
  bool reads = false;
  bool writes = false;
};

/// Made by `Device::prepare_launch`.
struct LaunchCommand {
  std::shared_ptr<Program> program;
  std::size_t kernel = 0;
  Geometry geometry;
  Arguments arguments;
  std::vector<Memory> held;  ///< Kept alive until it has run.
  /// Told of the first error that a real device would have stopped for. May be empty.
  std::function<void(Kind)> on_fault;
  std::function<void(const Footprint&)> on_footprint;  ///< Told of each storage that it used. May be empty.
  bool cannot_race = false;  ///< The API orders it against every command that shares memory with it.
  Observations* observations = nullptr;  ///< Filled in, if given.
};

/// Frees an object in the queue's order. Every command that used it must come before.
struct FreeCommand {
  Memory memory;
};

/// Runs `action`, if any. In a queue that is out of order, it can wait for all that came before it, and
/// hold back all that comes after. The action is host code: other threads may run commands beside it, and
/// with it the host has seen all that the marker waited for.
struct MarkerCommand {
  bool waits_for_earlier = false;
  bool holds_later = false;
  std::function<void()> action;
};

using Command =
    std::variant<CopyCommand, FillCommand, HostAccessCommand, LaunchCommand, FreeCommand, MarkerCommand>;

}  // namespace gridsan
