#pragma once

#include <string>

#include "frontend/opencl/unit.hpp"

namespace gridsan::opencl {

/// Completes a whole program: drops the functions that no kernel reaches, adds the builtins, and finishes
/// the signatures. False, with the reasons appended to `log`, if what the kernels use is not all defined.
bool make_executable(Unit& program, std::string& log);

}  // namespace gridsan::opencl
