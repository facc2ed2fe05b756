#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "cli/trial.hpp"
#include "findings/collector.hpp"
#include "runtime/device.hpp"
#include "values/arguments.hpp"

namespace gridsan {

/// The launch as it was asked for, with its expressions.
Words launch_words(const LaunchOptions& options);

/// One kernel on one device, compiled once, to be launched at each point of a sweep.
class Launcher {
 public:
  enum class Outputs : std::uint8_t {
    as_asked,
    all,  ///< Trials have their `outputs` too.
  };

  /// The options must outlive it. The device gets `settings` in place of theirs. Throws InputError.
  Launcher(const LaunchOptions& options, const Settings& settings, KernelModule module);

  Trial run(const Bindings& point, Outputs outputs = Outputs::as_asked);

 private:
  struct Prepared {
    LaunchShape shape;
    BoundArguments bound;
    Words words;
  };
  struct Save {
    std::string name;
    std::string path;
  };

  Prepared prepare(const Bindings& point);
  /// False if the device refuses it.
  bool launch(const Prepared& prepared);
  void write_outputs(const Bindings& point, const BoundArguments& bound, Trial& trial) const;
  void note_outputs(const BoundArguments& bound, Trial& trial) const;

  const LaunchOptions& options_;
  Collector collector_;
  Device device_;
  std::shared_ptr<Program> program_;
  std::size_t index_;
  const KernelSignature& kernel_;
  std::vector<std::string> values_;
  std::shared_ptr<Queue> queue_;
  std::vector<Save> saves_;
};

}  // namespace gridsan
