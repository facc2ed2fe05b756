#pragma once

#include <span>
#include <string>

#include "frontend/opencl/compile.hpp"
#include "frontend/opencl/unit.hpp"

namespace gridsan::opencl {

/// Turns source into IR as Clang emits it, with no pass run. `arguments` come from parse_options.
/// Diagnostics are appended to `log`.
Unit run_clang(const Source& source, std::span<const std::string> arguments, llvm::LLVMContext& context,
               std::string& log);

}  // namespace gridsan::opencl
