// `gridsan explain`.
#pragma once

#include <cstdint>
#include <optional>

#include "cli/options.hpp"

namespace gridsan {

struct ExplainOptions {
  LaunchOptions launch;  ///< Its file may be empty.
  std::optional<ApiRules> api;
  std::optional<std::uint32_t> registers;
  bool opts_in_to_shared = false;
};

// As in cli/options.hpp and cli/commands.hpp.
void declare(OptionTable& table, ExplainOptions& options);
void complete(const OptionTable& table, ExplainOptions& options);
int execute(const ExplainOptions& options);

}  // namespace gridsan
