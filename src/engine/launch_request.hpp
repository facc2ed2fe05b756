#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "abi/compiled_kernel.hpp"
#include "engine/address_space.hpp"
#include "engine/footprint.hpp"
#include "findings/finding.hpp"

namespace gridsan {

class Observations;
class PoolMarks;

/// The program's variables, by their numbers.
using VariableTable = std::map<std::uint64_t, std::shared_ptr<const MemoryObject>>;

/// A launch that the validator has passed.
struct LaunchRequest {
  const KernelSignature& signature;
  const KernelInfo& info;
  /// Throws std::runtime_error if it cannot.
  std::function<const CompiledKernel&(const Variant&)> compile;
  /// Adds the text of the line.
  std::function<std::optional<Location>(const SourcePosition&)> locate;
  const VariableTable& variables;

  Geometry geometry;
  std::span<const std::byte> arguments;
  std::span<const std::uint64_t> shared_bytes;  ///< By parameter.
  std::uint64_t dynamic_shared_bytes = 0;
  LazyLocation caller;
  bool record_footprints = false;
  Observations* observations = nullptr;
  const PoolMarks* pool_marks = nullptr;  ///< Null if the program has marked no pool.
};

/// The finding for a launch that could not be run to its end, for the exception that is being handled.
Finding describe_failure(const LaunchRequest& request);

struct LaunchResult {
  bool completed = false;
  std::optional<Kind> fault;               ///< The first error that a real device would have stopped for.
  const CompiledKernel* kernel = nullptr;  ///< Whose sites the footprints name. They have no `locate` yet.
  std::vector<Footprint> footprints;
};

}  // namespace gridsan
