// Where in the host program an API call was made. This header is free of LLVM.
#pragma once

#include "findings/finding.hpp"

namespace gridsan {

/// Captures the call stack now, cheaply. Calling the result gives the innermost frame that is the user's:
/// not gridsan's, the ICD loader's or a system header's.
LazyLocation host_caller();

}  // namespace gridsan
