// `gridsan check`
#pragma once

#include "cli/options.hpp"

namespace gridsan {

struct StaticCheckOptions {
  /// What holds for every file. Its sizes and arguments are those that the user pins.
  LaunchOptions launch;
  Words files;
  std::optional<std::string> database_folder;
  double budget_seconds = 10;
  std::string inputs_folder = "gridsan-inputs";
};

void declare(OptionTable& table, StaticCheckOptions& options);
void complete(const OptionTable& table, StaticCheckOptions& options);
int execute(const StaticCheckOptions& options);

}  // namespace gridsan
