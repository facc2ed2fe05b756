// Clang and LLVM can crash on what they are given, which must not end the user's program.
#pragma once

#include <stdexcept>
#include <type_traits>

#include "support/crash_guard.hpp"

namespace gridsan {

/// What to tell the user of a compile that did not return.
constexpr const char* failure_of_compiler(GuardedEnd end) {
  return end == GuardedEnd::crashed ? "error: the compiler crashed on this program; code that is nested very "
                                      "deeply, or too little memory, can do that\n"
                                    : "error: there is no memory or thread left to compile\n";
}

/// Gives what `lower` makes of device code that Clang has accepted. Throws std::runtime_error if it crashes.
template <class Lower>
std::invoke_result_t<Lower> lower_guarded(const Lower& lower) {
  std::invoke_result_t<Lower> result;
  if (run_guarded([&] { result = lower(); }) != GuardedEnd::returned)
    throw std::runtime_error("gridsan crashed or ran out of memory while it read the device code");
  return result;
}

}  // namespace gridsan
