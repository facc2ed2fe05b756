// Finds the host at memory whose contents it has no right to yet. The front end makes the host's code tell of
// its loads and stores; what a library that gridsan did not build does is not seen.
//
// Any wait at all ends the watch on every command, whether or not it covers them. So this can miss a race,
// but makes none up.
#pragma once

#include <string>

#include "api/sycl/call.hpp"
#include "engine/footprint.hpp"

namespace sycl::detail {

struct WatchedCommand {
  const char* call;
  LazyLocation caller;
  std::string kernel;
};

/// For a command that has run. It watches nothing that the host cannot reach.
void watch_launch(const gridsan::Footprint& footprint, const WatchedCommand& command);
void watch_transfer(const gridsan::Place& written, const gridsan::Dim3& extent,
                    const WatchedCommand& command);

void note_host_wait();

/// From now on, reports a read of a buffer's `host_data` where it differs from the buffer.
void watch_host_data(const void* host_data, const Memory& buffer, const WatchedCommand& writer);
void forget_host_data(const Memory& buffer);

}  // namespace sycl::detail
