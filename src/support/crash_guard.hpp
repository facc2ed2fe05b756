#pragma once

#include <cstdint>
#include <functional>

namespace gridsan {

enum class GuardedEnd : std::uint8_t { returned, crashed, no_resources };

/// Runs `work` on a thread with a large stack, and waits for it. If it crashes or overflows that stack, the
/// thread is left asleep for good with all that it holds, and the caller must not touch what it wrote.
/// Signals on other threads go to the handlers that were there before. Exceptions pass to the caller.
GuardedEnd run_guarded(const std::function<void()>& work);

}  // namespace gridsan
