// A built program and its kernels. Each kernel is compiled when it is first needed. Thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "abi/geometry.hpp"
#include "engine/address_space.hpp"
#include "engine/footprint.hpp"
#include "findings/finding.hpp"
#include "ir/kernel_module.hpp"
#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"
#include "runtime/settings.hpp"

namespace gridsan {

class Engine;
class Observations;
class PoolMarks;

/// What a kernel is called with.
struct Arguments {
  std::vector<std::byte> block;  ///< Each parameter's bytes at its offset: see ParameterKind.
  /// For each parameter, the size of its array if it is of the kind `shared`, and otherwise 0.
  std::vector<std::uint64_t> shared_bytes;
  std::uint64_t dynamic_shared_bytes = 0;  ///< Of the array that is declared with no size.
};

/// A launch that the validator has passed.
struct KernelRun {
  std::size_t kernel = 0;  ///< An index into the module's kernels.
  Geometry geometry;
  Arguments arguments;
  LazyLocation caller;
  bool record_footprints = false;         ///< Slower, and needed only where commands can be unordered.
  Observations* observations = nullptr;   ///< Filled in, if given.
  const PoolMarks* pool_marks = nullptr;  ///< Null if the program has marked no pool.
};

struct KernelOutcome {
  bool completed = true;  ///< False if a hang, a trap or something unsupported ended the launch.
  /// The first error that a real device would have stopped for, such as a bad access or an assertion.
  std::optional<Kind> fault;
  std::vector<Footprint> footprints;
};

class Program {
 public:
  /// The engine must outlive the program.
  Program(KernelModule module, Engine& engine);
  ~Program();

  [[nodiscard]] const KernelModule& module() const { return module_; }
  /// The position, with the text of its line.
  [[nodiscard]] std::optional<Location> locate(const SourcePosition& position) const;
  KernelResources resources(std::size_t kernel);
  /// Whether the kernel has code that reads or writes what this parameter points to.
  bool accesses(std::size_t kernel, const Parameter& parameter);

  /// The memory of a global or constant variable, by its name in the kernel IR; null if there is none. Given
  /// a `home` before any kernel runs, it lives in those bytes of the host's, and has the value that they
  /// hold.
  std::shared_ptr<const MemoryObject> variable(const std::string& symbol, std::span<std::byte> home = {});

  /// Puts its variables back as they were before any kernel ran. They get new addresses.
  void reset_variables();

  /// Runs a kernel to its end, and reports what it finds. The caller runs one launch at a time.
  KernelOutcome run(const KernelRun& launch);

 private:
  struct State;
  KernelModule module_;
  std::unique_ptr<State> state_;
};

}  // namespace gridsan
