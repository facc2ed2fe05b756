#pragma once

#include "support/crash_guard.hpp"

namespace gridsan {

/// What to tell the user of a compile that did not return.
constexpr const char* failure_of_compiler(GuardedEnd end) {
  return end == GuardedEnd::crashed ? "error: the compiler crashed on this program; code that is nested very "
                                      "deeply, or too little memory, can do that\n"
                                    : "error: there is no memory or thread left to compile\n";
}

}  // namespace gridsan
