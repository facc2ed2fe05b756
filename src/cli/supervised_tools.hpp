#pragma once

#include <string>

#include "cli/supervisor.hpp"
#include "toolchain/run_tool.hpp"

namespace gridsan {

/// The supervisor must outlive the result, which throws InputError or Interrupted.
inline RunTool tools_under(Supervisor& supervisor) {
  return [&supervisor](const Words& command, const std::string& log) {
    const Ending ending = supervisor.run(command, {}, log);
    return ending.status == 0 && ending.signal == 0;
  };
}

}  // namespace gridsan
