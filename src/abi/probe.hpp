// What a kernel that is being observed tells the engine, at its sites of the kind `observe`.
#pragma once

#include <cstdint>

namespace gridsan {

/// Generated code passes a digest of the laps of the enclosing loops as `a`, and this as `b`.
enum class Probe : std::uint8_t {
  line,      ///< The thread runs the site's line.
  accesses,  ///< The thread's accesses from here on belong to these laps.
  branch,    ///< `b` is this, plus the number of the way that the thread takes.
};

}  // namespace gridsan
