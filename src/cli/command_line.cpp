#include "cli/command_line.hpp"

#include <memory>
#include <utility>

#include "cli/check_command.hpp"
#include "cli/commands.hpp"
#include "cli/default_options.hpp"
#include "cli/explain_command.hpp"
#include "cli/merge_command.hpp"
#include "cli/option_table.hpp"

namespace gridsan {
namespace {

/// A command is a struct of options, with a `declare`, a `complete` and an `execute` that take it.
template <class Options>
Subcommand command(const char* name, const char* summary) {
  return {name, summary, [](OptionTable& table) -> std::function<int()> {
            auto options = std::make_shared<Options>();
            declare(table, *options);
            return [&table, options] {
              complete(table, *options);
              return execute(*options);
            };
          }};
}

}  // namespace

int run_command_line(Words words) {
  // Its flags are a compiler's, and follow rules of their own.
  if (!words.empty() && words.front() == "cc")
    return execute(parse_nvcc_flags({words.begin() + 1, words.end()}));
  return run_subcommand(
      {
          command<RunOptions>("run", "Run a whole program under the checks"),
          command<LaunchOptions>("launch", "Run one kernel, with no host program"),
          command<StaticCheckOptions>("check", "Prove barriers uniform, or find a launch with a defect"),
          command<ExplainOptions>("explain", "Show what a launch means on a device"),
          {.name = "cc", .summary = "Build a CUDA or SYCL program that checks itself, with nvcc's flags"},
          command<DevicesOptions>("devices", "List the device profiles, or show one"),
          command<MergeOptions>("merge", "Join reports, as from the shards of a sweep"),
      },
      with_default_options(std::move(words)));
}

}  // namespace gridsan
