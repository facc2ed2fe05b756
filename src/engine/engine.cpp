#include "engine/engine.hpp"

#include <utility>

namespace gridsan {

struct Engine::State {};

Engine::Engine(DeviceProfile device, const ApiRules& api, EngineOptions options, FindingSink& sink)
    : device_(std::move(device)),
      api_(api),
      options_(options),
      sink_(sink),
      state_(std::make_unique<State>()) {}

Engine::~Engine() = default;

}  // namespace gridsan
