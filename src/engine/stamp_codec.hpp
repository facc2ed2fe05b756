// Packs the stamps of a chunk, losing nothing. Neighbouring granules are mostly touched by neighbouring
// threads, so the steps from one stamp to the next are few, and come in runs.
#pragma once

#include <cstdint>
#include <span>

#include "abi/stamp.hpp"

namespace gridsan {

using ChunkStamps = std::span<Stamp, chunk_granules>;

/// Writes to the start of `room`, and leaves in it what is left. Stamps whose bits are below `floor` are
/// packed as "none". Returns false if they might not fit.
bool pack_stamps(ChunkStamps stamps, std::uint64_t floor, std::span<std::uint8_t>& room);

/// Leaves alone the stamps that were packed as "none". Gives the end of what it has read.
const std::uint8_t* unpack_stamps(const std::uint8_t* packed, ChunkStamps stamps);

}  // namespace gridsan
