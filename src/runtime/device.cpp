#include "runtime/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>
#include <string>
#include <utility>

#include "engine/engine.hpp"
#include "findings/finding_set.hpp"
#include "profiles/hazards.hpp"
#include "runtime/breaking_sink.hpp"
#include "runtime/command_runner.hpp"
#include "runtime/filters.hpp"
#include "runtime/pools.hpp"
#include "runtime/scheduler.hpp"

namespace gridsan {
namespace {

/// A share of the device's memory, taken for as long as this lives.
class Reservation {
 public:
  /// Throws std::bad_alloc.
  Reservation(std::atomic<std::uint64_t>& available, std::uint64_t size)
      : available_(available), size_(size) {
    std::uint64_t before = available;
    do {
      if (before < size) throw std::bad_alloc();
    } while (!available.compare_exchange_weak(before, before - size));
  }
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { available_ += size_; }

 private:
  std::atomic<std::uint64_t>& available_;
  std::uint64_t size_;
};

std::shared_ptr<Storage> reserve_storage(std::atomic<std::uint64_t>& available, std::uint64_t size) {
  struct Reserved {
    Reserved(std::atomic<std::uint64_t>& available, std::uint64_t size)
        : reservation(available, size), storage(size) {}
    Reservation reservation;
    Storage storage;
  };
  const auto reserved = std::make_shared<Reserved>(available, size);
  return {reserved, &reserved->storage};
}

std::uint64_t saturating_sum(std::uint64_t sum, const std::vector<std::uint64_t>& terms) {
  for (const std::uint64_t term : terms) sum += std::min(term, ~sum);
  return sum;
}

}  // namespace

struct Device::State {
  State(const ApiRules& api, const Settings& settings, FindingSink& unfiltered)
      : breaker(settings.breaks ? make_breaking_sink(settings, unfiltered) : nullptr),
        sink(settings.filter, breaker ? *breaker : unfiltered),
        engine(load_profile(settings.device, api, settings.device_overrides), api,
               {.checks = settings.checks,
                .timeout_seconds = settings.timeout_seconds,
                .workers = settings.breaks ? 1 : settings.workers,
                .debuggable = settings.breaks},
               sink),
        pools(settings.checks, sink),
        runner(settings.checks, sink, engine.memory(), pools, engine.api()),
        scheduler([this](Command& command, const Turn& turn) { return runner.run(command, turn); }, api, sink,
                  settings.timeout_seconds) {
    available_bytes = engine.device().global_bytes;
  }

  void retire(const MemoryObject& object, LazyLocation freed) {
    // Once it has been freed, its address may have gone to another object.
    if (engine.memory().find(object.address).get() == &object)
      engine.memory().retire(object, std::move(freed));
  }

  std::atomic<std::uint64_t> available_bytes;  ///< First, as it must outlive every storage.
  std::unique_ptr<FindingSink> breaker;
  FilteringSink sink;
  Engine engine;
  Pools pools;
  CommandRunner runner;
  Scheduler scheduler;
  std::mutex buffers_mutex;
  Buffers buffers;
};

Device::Device(const ApiRules& api, const Settings& settings, FindingSink& sink)
    : state_(std::make_unique<State>(api, settings, sink)) {}

Device::~Device() = default;

const DeviceProfile& Device::profile() const { return state_->engine.device(); }

bool Device::checks(Kind kind) const { return state_->engine.options().checks.has(kind); }

void Device::report(Finding finding) {
  if (checks(finding.kind)) state_->engine.sink().report(std::move(finding));
}

Memory Device::allocate(MemoryObject object) {
  if (!object.storage) object.storage = reserve_storage(state_->available_bytes, object.offset + object.size);
  Memory added = state_->engine.memory().add(std::move(object));
  const MemoryObject* const raw = added.get();
  return {raw, [this, added = std::move(added)](const MemoryObject*) mutable {
            state_->retire(*std::exchange(added, nullptr), {});
          }};
}

void Device::free(const Memory& memory, LazyLocation caller) {
  state_->runner.check_free(*memory, caller, state_->scheduler.seen_by_host());
  state_->retire(*memory, std::move(caller));
}

std::shared_ptr<const MemoryObject> Device::find(std::uint64_t address) const {
  return state_->engine.memory().find(address);
}

Pools& Device::pools() { return state_->pools; }

void Device::set_buffers(Buffers buffers) {
  const std::scoped_lock lock(state_->buffers_mutex);
  state_->buffers = buffers;
}

Device::Buffers Device::buffers() const {
  const std::scoped_lock lock(state_->buffers_mutex);
  return state_->buffers;
}

std::shared_ptr<Program> Device::load(KernelModule module) {
  return std::make_shared<Program>(std::move(module), state_->engine);
}

std::variant<LaunchCommand, LaunchFault> Device::prepare_launch(std::shared_ptr<Program> program,
                                                                std::size_t kernel, const LaunchShape& shape,
                                                                Arguments arguments,
                                                                const LazyLocation& caller) {
  const KernelSignature& signature = program->module().kernels.at(kernel);
  KernelResources needs = program->resources(kernel);
  needs.shared_bytes = saturating_sum(needs.shared_bytes, arguments.shared_bytes);
  needs.shared_bytes = saturating_sum(needs.shared_bytes, {arguments.dynamic_shared_bytes});
  const auto report_at_launch = [&](Finding finding, const std::optional<SourcePosition>& parameter = {}) {
    finding.kernel = signature.name;
    finding.location = caller ? caller() : std::nullopt;
    const LazyLocation declaration = [&] { return program->locate(parameter.value_or(signature.position)); };
    if (finding.location)
      finding.relate(declaration, parameter ? "this is the parameter" : "the kernel is declared here");
    else
      finding.location = declaration();
    // One call can be at fault in several ways.
    finding.identity = fmt::format("{} at {}", finding.identity, place_key(finding));
    report(std::move(finding));
  };
  for (Finding& hazard : launch_hazards(shape, needs, profile(), state_->engine.api()))
    report_at_launch(std::move(hazard));

  auto verdict = validate_launch(shape, signature, needs, profile(), state_->engine.api());
  if (const auto* geometry = std::get_if<Geometry>(&verdict))
    return LaunchCommand{.program = std::move(program),
                         .kernel = kernel,
                         .geometry = *geometry,
                         .arguments = std::move(arguments)};

  auto& refusal = std::get<LaunchRefusal>(verdict);
  report_at_launch({.kind = Kind::invalid_launch,
                    .message = std::move(refusal.message),
                    .notes = std::move(refusal.notes),
                    .help = std::move(refusal.help),
                    .identity = fmt::format("rule {}", static_cast<unsigned>(refusal.fault))},
                   refusal.parameter);
  return refusal.fault;
}

std::shared_ptr<Queue> Device::create_queue(QueueOrder order) {
  return make_queue(state_->scheduler, state_->pools, order);
}

std::shared_ptr<HostEvent> Device::create_host_event(LazyLocation caller) {
  return make_host_event(state_->scheduler, std::move(caller));
}

}  // namespace gridsan
