// Findings about where an access went.
#pragma once

#include "engine/race_detector.hpp"
#include "engine/texel.hpp"

namespace gridsan {

enum class AccessFault : std::uint8_t { no_object, freed, outside, read_only, write_only, misaligned };

constexpr Kind kind_of(AccessFault fault) {
  switch (fault) {
    case AccessFault::freed: return Kind::use_after_free;
    case AccessFault::outside: return Kind::out_of_bounds;
    case AccessFault::misaligned: return Kind::misaligned_access;
    default: return Kind::invalid_access;
  }
}

enum class ImageMisuse : std::uint8_t {
  channel_class,
  signedness,
  sampler_for_integers,
  filtered_integers,
  repeat_without_normalizing,
};

Finding describe_fault(const Actor& actor, const Access& access, AccessFault fault, std::uint32_t alignment);
Finding describe_lane_index(const Actor& actor, std::uint64_t index);
Finding describe_outside_image(const Actor& actor, const Object& object, const TexelPosition& position);
Finding describe_image_misuse(const Actor& actor, const Object& object, ImageMisuse misuse);

/// The launch wrote nothing from `tail` on, in the object's storage, and more threads along `axis` would
/// have, at `site`.
Finding describe_short_launch(const Launch& launch, const Object& object, std::uint64_t tail, SiteId site,
                              std::size_t axis);

}  // namespace gridsan
