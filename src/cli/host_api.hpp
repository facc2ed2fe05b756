// What an API adds to the build of a host program.
#pragma once

#include "cli/words.hpp"

namespace gridsan {

struct HostAdditions {
  Words compile_flags;  ///< For each source, each joined to its value.
  Words link_inputs;    ///< Objects, libraries and flags, after the program's own.
};

}  // namespace gridsan
