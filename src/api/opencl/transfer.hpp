// Copies and fills, whatever kind of memory they are between.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <vector>

#include "api/opencl/box.hpp"
#include "api/opencl/queue.hpp"

namespace gridsan::opencl {

/// The boxes have one extent. Refuses an overlap between them.
void enqueue_copy(Enqueue& enqueue, const Box& from, const Box& to, cl_bool blocking = CL_FALSE);

void enqueue_fill(Enqueue& enqueue, const Box& to, std::vector<std::byte> pattern);

/// The pattern of a fill that starts at `start`, an offset or an address, and is `size` bytes long.
std::vector<std::byte> read_pattern(const void* pattern, std::size_t pattern_size, std::size_t start,
                                    std::size_t size);

/// With one device, a migration only takes its place among the commands.
void enqueue_migration(Enqueue& enqueue, cl_mem_migration_flags flags);

}  // namespace gridsan::opencl
