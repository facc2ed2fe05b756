#pragma once

#include <string>

#include "findings/kind.hpp"

namespace gridsan {

/// The options that reach the process which runs the kernels.
struct Settings {
  std::string device;  ///< A profile's name or path; empty for the API's default.
  CheckSet checks;
  double timeout_seconds = 60;  ///< 0 for none.
  unsigned workers = 0;         ///< 0 for one on each core.
};

}  // namespace gridsan
