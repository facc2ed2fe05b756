// Device memory takes the host's only as it is written, so a program can allocate more than the machine has.
// These stop it before it writes that much, when the system would kill it, or some other process.
#pragma once

#include <cstdint>
#include <string>

namespace gridsan {

/// What this process can still write to, in bytes: the least that the machine, its container and `ulimit -m`
/// leave. `root` is where /proc and /sys are found.
std::uint64_t host_room(const std::string& root = "");

// These throw std::bad_alloc. They are thread-safe, and cheap unless the size is large.

/// Passes any size while there is room to spare, since a program may write little of it.
void require_room_to_allocate(std::uint64_t bytes);
/// Counts only the pages that take no memory yet.
void require_room_to_write(const void* start, std::uint64_t bytes);
/// For a launch, as it runs.
void require_room_to_go_on();

}  // namespace gridsan
