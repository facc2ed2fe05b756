// What Clang must be told for its output to be kernel IR, in this process or as a program of its own.
#pragma once

#include <array>

namespace gridsan {

inline constexpr const char* kernel_triple = "nvptx64-unknown-unknown";

/// At -O0 every function would be marked as not to be optimised or inlined.
inline constexpr const char* kernel_optimisation = "-O1";

/// For `clang -cc1`.
inline constexpr std::array kernel_flags{
    "-U__OPTIMIZE__", "-disable-llvm-passes", "-disable-lifetime-markers",
    // The IR must not assume that the program is correct.
    "-fno-finite-loops", "-fno-strict-return", "-relaxed-aliasing", "-fwrapv", "-fwrapv-pointer",
    "-fno-delete-null-pointer-checks", "-no-enable-noundef-analysis"};

}  // namespace gridsan
