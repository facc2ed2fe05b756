// The regions that the host has mapped. A map hands out the object's own bytes, so nothing is copied.
// A region counts as mapped from the call that enqueues its map to the one that enqueues its unmap; the
// order in which those commands run is left to the check for races between commands.
#pragma once

#include <CL/cl.h>

#include <cstdint>
#include <functional>
#include <string>

#include "api/opencl/box.hpp"
#include "api/opencl/memory.hpp"
#include "api/opencl/queue.hpp"

namespace gridsan::opencl {

/// Gives the host's pointer to `box`, which is a part of `object`.
void* enqueue_map(Enqueue& enqueue, const MemObject& object, const Box& box, cl_map_flags flags,
                  cl_bool blocking);
void enqueue_unmap(Enqueue& enqueue, const MemObject& object, const void* pointer, std::string_view argument);

cl_uint map_count(const MemObject& object);
void forget_mappings(const MemObject& object);

enum class Touches : std::uint8_t { reads, writes };

/// Reports a copy or a fill that conflicts with a mapping. The command goes ahead, as on a device.
void check_unmapped(const Enqueue& enqueue, const Box& box, Touches touches);

/// The same for a kernel's argument. Whether a kernel writes what the host is reading shows only once it
/// has run: the result, which may be empty, is to be called after the launch is submitted. That misses a
/// launch that is still waiting for an event.
std::function<void()> check_unmapped_for_kernel(const Enqueue& enqueue, const Box& box,
                                                const std::string& kernel);

}  // namespace gridsan::opencl
