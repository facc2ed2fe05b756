// Runs compiled kernels under the checks.
#pragma once

#include <memory>

#include "engine/address_space.hpp"
#include "engine/launch_request.hpp"
#include "findings/finding.hpp"
#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"

namespace gridsan {

struct EngineOptions {
  CheckSet checks;
  double timeout_seconds = 60;  ///< 0 for none.
  unsigned workers = 0;         ///< 0 for one on each core.
  bool debuggable = false;      ///< Kernels are compiled for a debugger. It needs `workers` to be 1.
};

/// One simulated device. It runs one launch at a time.
class Engine {
 public:
  /// The sink must outlive the engine.
  Engine(DeviceProfile device, const ApiRules& api, EngineOptions options, FindingSink& sink);
  ~Engine();

  [[nodiscard]] const DeviceProfile& device() const { return device_; }
  [[nodiscard]] const ApiRules& api() const { return api_; }
  [[nodiscard]] const EngineOptions& options() const { return options_; }
  [[nodiscard]] FindingSink& sink() const { return sink_; }
  AddressSpace& memory() { return memory_; }

  /// Runs a launch to its end, or until something ends it, and reports what it finds.
  LaunchResult run(const LaunchRequest& request);

 private:
  struct State;
  DeviceProfile device_;
  ApiRules api_;
  EngineOptions options_;
  FindingSink& sink_;
  AddressSpace memory_;
  std::unique_ptr<State> state_;
};

}  // namespace gridsan
