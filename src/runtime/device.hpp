// The facade that the API layers and `gridsan launch` stand on. Thread-safe.
#pragma once

#include <cstdint>
#include <memory>
#include <variant>

#include "engine/address_space.hpp"
#include "findings/finding.hpp"
#include "ir/kernel_module.hpp"
#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"
#include "profiles/launch_validator.hpp"
#include "runtime/commands.hpp"
#include "runtime/program.hpp"
#include "runtime/queue.hpp"
#include "runtime/settings.hpp"

namespace gridsan {

class Pools;

/// A simulated device. It must outlive all that it hands out.
class Device {
 public:
  /// Throws ProfileError. The sink must outlive the device.
  Device(const ApiRules& api, const Settings& settings, FindingSink& sink);
  ~Device();

  [[nodiscard]] const DeviceProfile& profile() const;
  [[nodiscard]] bool checks(Kind kind) const;
  /// Passes a finding on, unless its check is off.
  void report(Finding finding);

  /// Gives `object` an address, and fresh unwritten storage if it has none. Throws std::bad_alloc, also
  /// where the device's memory would be exceeded.
  Memory allocate(MemoryObject object);
  /// Frees it now, whatever handles remain: a kernel that reaches it gets a `use-after-free`. So does this
  /// call, if the host has not waited for a command that used it.
  void free(const Memory& memory, LazyLocation caller);
  /// The object, live or freed, that a device address came from; null if there is none.
  [[nodiscard]] std::shared_ptr<const MemoryObject> find(std::uint64_t address) const;

  [[nodiscard]] Pools& pools();

  /// What a pool must know of an API whose memory has handles.
  struct Buffers {
    Memory (*find)(const void* handle) = nullptr;  ///< Null for what is no live buffer, whatever it is.
    bool are_bound_whole = false;                  ///< A kernel's argument cannot have an offset.
  };
  void set_buffers(Buffers buffers);
  [[nodiscard]] Buffers buffers() const;

  std::shared_ptr<Program> load(KernelModule module);

  /// Validates a launch. A refusal has been reported, at `caller` or else at the kernel.
  std::variant<LaunchCommand, LaunchFault> prepare_launch(std::shared_ptr<Program> program,
                                                          std::size_t kernel, const LaunchShape& shape,
                                                          Arguments arguments, const LazyLocation& caller);

  std::shared_ptr<Queue> create_queue(QueueOrder order);
  std::shared_ptr<HostEvent> create_host_event(LazyLocation caller);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The device of this process for an API library: set up from the environment that `gridsan run` gives,
/// and never destroyed. Throws ProfileError and InputError.
Device& process_device(const ApiRules& api);

}  // namespace gridsan
