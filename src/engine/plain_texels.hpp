#pragma once

#include "engine/group.hpp"

namespace gridsan {

/// The fast path of `read_image`: for whole coordinates inside an image that the launch only reads, with a
/// sampler and a type that change nothing. Returns false, having done nothing, for any other read.
bool read_plain_texel(const Actor& actor, const Object& object, std::uint32_t sampler);

}  // namespace gridsan
