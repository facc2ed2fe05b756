// What a front end makes of a program. This header is free of LLVM.
//
// The kernel IR is LLVM IR for nvptx64, with debug information, and not optimised:
// - Address spaces are 0 (private or generic), 1 (global), 3 (shared) and 4 (constant).
// - Every function that is called is defined, but for LLVM's intrinsics and those of device/intrinsics.h.
// - Builtins carry no debug information, so what they do is blamed on the line that calls them.
// - A local's life starts at its debug declaration. There are no lifetime markers.
// - Functions with the attribute `pure_attribute` are arithmetic on their operands alone. They are not
//   instrumented: each lane of the result is undefined where that lane of an operand is.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "abi/signature.hpp"

namespace gridsan {

inline constexpr std::string_view pure_attribute = "gridsan-pure";

struct KernelModule {
  std::string bitcode;
  std::vector<KernelSignature> kernels;
  /// The text of each of the user's files, by the name that debug information and positions give it.
  std::map<std::string, std::string> sources;
};

}  // namespace gridsan
