#include "cli/default_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "cli/option_table.hpp"
#include "cli/options.hpp"
#include "runtime/project_options.hpp"
#include "support/exit_status.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

/// Parses the words alone, so that a mistake can be laid at its origin.
void try_out(Words words, const std::string& origin) {
  const auto prepare = [](OptionTable& table) -> std::function<int()> {
    auto options = std::make_shared<CheckOptions>();
    declare_check_options(table, *options);
    declare_sweep_options(table, *options);
    return [&table, options] {
      Words others;
      append(others, table.take_files({"-"}, others));
      if (others.empty()) return exit_clean;
      throw InputError(fmt::format(
          "`{}` is no option that the commands share\n`gridsan run --help` lists them", others.front()));
    };
  };
  if (words.empty()) return;
  words.insert(words.begin(), "defaults");
  try {
    if (std::ranges::any_of(
            words, [](const std::string& word) { return word == "--" || word == "--help" || word == "-h"; }))
      throw InputError("only the options that the commands share can go here");
    run_subcommand({{.name = "defaults", .summary = "", .prepare = prepare}}, std::move(words));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", origin, error.what()));
  }
}

}  // namespace

Words with_default_options(Words words) {
  const Words commands{"run", "launch", "check", "explain"};
  if (words.empty() || std::ranges::count(commands, words.front()) == 0) return words;
  Words defaults;
  for (const auto& [more, origin] : read_project_options()) {
    try_out(more, origin);
    append(defaults, more);
  }
  words.insert(words.begin() + 1, defaults.begin(), defaults.end());
  return words;
}

}  // namespace gridsan
