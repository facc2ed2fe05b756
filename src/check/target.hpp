// A kernel to check, with what the user knows of its launch.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ir/kernel_module.hpp"
#include "runtime/device.hpp"

namespace gridsan {

struct Pins {
  std::optional<Dim3> group_size;
  std::optional<Dim3> threads;
  std::optional<Dim3> groups;
  std::optional<std::uint64_t> shared_bytes;
  std::map<std::string, std::string> arguments;  ///< Each VALUE of `--arg`, by its NAME.
};

/// The parameters of an array that carries its own shape. Each but the first has a number for each dimension.
struct ShapedArray {
  std::size_t pointer = 0;
  std::optional<std::size_t> range;
  std::optional<std::size_t> extent;
  std::optional<std::size_t> offset;
};

/// A launch in the words of the command line.
struct SpelledLaunch {
  Dim3 threads;
  Dim3 group_size;
  std::uint64_t shared_bytes = 0;
  std::vector<std::string> values;  ///< A VALUE of `--arg` for each input.
  std::set<std::size_t> implied;    ///< The inputs that `check` would give these values by itself.
};

/// It has as many dimensions as are more than 1, and is given in whole groups where it can be.
LaunchShape shape_of(const Dim3& threads, const Dim3& group_size);

struct Target {
  const KernelModule& module;
  std::size_t kernel = 0;
  const ApiRules& api;
  Settings settings;
  Pins pins;
  std::vector<ShapedArray> shaped_arrays;

  std::function<std::string(const KernelSignature& inputs, const SpelledLaunch&)> command_for;
};

/// The processor time that one kernel may take.
class Budget {
 public:
  explicit Budget(double seconds);

  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] double spent() const;
  /// Whether less than that part of it has been spent.
  [[nodiscard]] bool has_time(double part = 1) const { return spent() < part * seconds_; }

 private:
  double seconds_;
  double start_;
};

}  // namespace gridsan
