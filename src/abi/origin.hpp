#pragma once

#include <cstdint>

#include "abi/site.hpp"

namespace gridsan {

/// Where an undefined value came from: a site, above four flags. Each lane of a value has one, which is 0
/// exactly if the lane is wholly defined. Of two origins, arithmetic keeps the larger.
using Origin = std::uint32_t;

namespace origin {

/// The value has only been moved about. Arithmetic clears this.
inline constexpr Origin unchanged = 1;
/// No expression has read it yet, so it may be padding. The first that does becomes its site, unless it is
/// `fetched`.
inline constexpr Origin unread = 2;
/// It is from shared or private memory.
inline constexpr Origin local = 4;
/// With `unread`: its site copied it out of shared or global memory, which is where it should have been
/// written.
inline constexpr Origin fetched = 8;
inline constexpr unsigned site_shift = 4;

constexpr Origin make(SiteId site, Origin flags) { return site << site_shift | flags; }
constexpr SiteId site_of(Origin origin) { return origin >> site_shift; }

}  // namespace origin
}  // namespace gridsan
