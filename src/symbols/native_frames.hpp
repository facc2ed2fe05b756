// From a native call stack to a line of the user's source. This header is free of LLVM.
#pragma once

#include <span>

#include "findings/finding.hpp"

namespace gridsan {

/// The innermost call, inlined ones included, that is in neither a library of the system's or gridsan's nor
/// a system header. If no such call has debug information, the executable with line 0. Thread-safe, and
/// slow the first time that it meets a library.
Location locate_user_frame(std::span<void* const> return_addresses);

}  // namespace gridsan
