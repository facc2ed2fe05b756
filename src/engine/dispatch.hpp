#pragma once

#include <cstdint>

#include "abi/group_state.hpp"

namespace gridsan {

/// The one way into the engine from generated code. `state` is a Group.
void dispatch(GroupState* state, SiteId site, std::uint32_t thread, std::uint64_t a,
              std::uint64_t b) noexcept;

}  // namespace gridsan
