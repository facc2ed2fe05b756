// Finds the host at managed or pinned memory that a command has written, with no wait in between.
// Thread-safe.
#pragma once

#include <functional>
#include <memory>

#include "runtime/commands.hpp"
#include "runtime/queue.hpp"

namespace gridsan::cuda {

/// Calls `submit`, which must run the command, and then watches what that has written. One call at a time.
std::shared_ptr<Event> watch_results(Command& command, const LazyLocation& caller,
                                     const std::function<std::shared_ptr<Event>()>& submit);

/// Any wait ends the watch on every command, whether or not it covers them.
void forget_results();

/// From here on a command may run at any time, so no page can be kept closed.
void stop_watching_results();

}  // namespace gridsan::cuda
