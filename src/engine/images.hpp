// Reads and writes of images. abi/site.hpp says where their operands are.
#pragma once

#include <cstdint>

#include "engine/group.hpp"

namespace gridsan {

void read_image(const Actor& actor, const Object& object, std::uint32_t sampler);
void write_image(const Actor& actor, const Object& object);
std::uint64_t query_image(const Actor& actor, const Object& object, GridsanImageQuery what);

}  // namespace gridsan
