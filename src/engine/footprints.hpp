#pragma once

#include <vector>

#include "engine/footprint.hpp"

namespace gridsan {

class Launch;

/// What a finished launch touched. The bytes are read off its stamps: now if the request asks for that, and
/// otherwise when `recover` is called.
std::vector<Footprint> footprints_of(const Launch& launch);

}  // namespace gridsan
