// From the sources of `gridsan run`, in any mix of languages, to an executable.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"
#include "toolchain/cuda_headers.hpp"
#include "toolchain/run_tool.hpp"
#include "toolchain/scratch_folder.hpp"

namespace gridsan {

struct ProgramRecipe {
  Words sources;
  Words compile_flags;
  Words link_flags;
  std::optional<CudaHeaders> cuda_headers;
  /// The device, as an API sees it. Throws InputError if it lacks that API.
  std::function<DeviceProfile(const ApiRules&)> device_for;
};

/// Gives the executable's path in `scratch`. Throws InputError.
std::string build_program(const ProgramRecipe& recipe, const RunTool& run_tool, const ScratchFolder& scratch);

}  // namespace gridsan
