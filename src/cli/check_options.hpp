#pragma once

#include "cli/options.hpp"

namespace gridsan {

void declare_check_options(OptionTable& table, CheckOptions& options, bool takes_all_devices);

}  // namespace gridsan
