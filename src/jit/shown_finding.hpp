// The variable `gridsan_finding`, which a user prints in a debugger. This header is free of LLVM.
#pragma once

#include <array>
#include <cstdint>

namespace gridsan {

struct ShownFinding {
  const char* kind = nullptr;
  const char* severity = nullptr;
  const char* message = nullptr;
  const char* kernel = nullptr;
  const char* file = nullptr;
  std::int64_t line = 0;
  std::array<std::int64_t, 3> group{-1, -1, -1};
  std::array<std::int64_t, 3> thread{-1, -1, -1};
};

/// The variable is generated code's, as gridsan's own libraries may have no debug information. Throws
/// std::runtime_error.
ShownFinding& shown_finding();

}  // namespace gridsan
