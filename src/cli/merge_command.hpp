#pragma once

#include "cli/options.hpp"

namespace gridsan {

struct MergeOptions {
  CheckOptions check;  ///< Only what bears on the report.
  Words paths;
};

void declare(OptionTable& table, MergeOptions& options);
void complete(const OptionTable& table, MergeOptions& options);
int execute(const MergeOptions& options);

}  // namespace gridsan
