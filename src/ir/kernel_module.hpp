// What a front end makes of a program. This header is free of LLVM.
//
// The kernel IR is LLVM IR for nvptx64, with debug information, and not optimised:
// - Address spaces are 0 (private or generic), 1 (global), 3 (shared) and 4 (constant).
// - A thread that gets to inline assembly, to one of the target's intrinsics, or to a call of a function that
//   is neither defined nor in device/intrinsics.h, ends the launch with an `unsupported` finding that names
//   it.
// - LLVM's atomic instructions and fences mean what they say, with the scope of the device.
// - All shared variables that are declared but not defined are one array, whose size the launch gives.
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
  /// Code from any other file is blamed on the user's line that calls it.
  std::map<std::string, std::string> sources;
};

}  // namespace gridsan
