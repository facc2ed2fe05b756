#include "cli/default_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "cli/option_table.hpp"
#include "cli/options.hpp"
#include "profiles/profile_file.hpp"
#include "profiles/profile_values.hpp"
#include "support/exit_status.hpp"
#include "support/input_error.hpp"
#include "support/shell_words.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

constexpr const char* file_name = "gridsan.toml";
constexpr const char* variable_name = "GRIDSAN_OPTIONS";
constexpr std::size_t most_file_bytes = 1U << 20U;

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

/// In this folder, or in one above it within the same git repository.
std::optional<fs::path> find_file() {
  std::error_code ignored;
  if (fs::exists(file_name, ignored)) return file_name;
  std::optional<fs::path> nearest;
  for (fs::path folder = fs::current_path(); folder != folder.parent_path(); folder = folder.parent_path()) {
    if (!nearest && fs::exists(folder / file_name, ignored)) nearest = folder / file_name;
    if (fs::exists(folder / ".git", ignored)) return nearest;
  }
  return std::nullopt;
}

/// `print_limit = 5` is `--print-limit 5`. Files that are read lie beside the file of options.
Words words_of(const Setting& setting, const fs::path& folder) {
  std::string option = "--" + setting.key;
  std::ranges::replace(option, '_', '-');
  Words words;
  for (const Setting::Item& item : setting.items) {
    if (const bool* const is_on = std::get_if<bool>(&item)) {
      if (*is_on) words.push_back(option);
      continue;
    }
    const std::string value = values::spell({.items = {item}});
    const bool names_input =
        option == "--suppressions" || (option == "--device" && names_profile_file(value));
    words.push_back(fmt::format("{}={}", option, names_input ? (folder / value).string() : value));
  }
  return words;
}

}  // namespace

Words with_default_options(Words words) {
  const Words commands{"run", "launch", "check", "explain"};
  if (words.empty() || std::ranges::count(commands, words.front()) == 0) return words;
  Words defaults;
  if (const std::optional<fs::path> path = find_file()) {
    for (const auto& [key, setting] : parse_profile_file(read_text_file(*path, most_file_bytes), *path)) {
      const Words more = words_of(setting, path->parent_path());
      try_out(more, setting.place);
      append(defaults, more);
    }
  }
  if (const char* const text = std::getenv(variable_name)) {
    Words more;
    try {
      more = split_words(text);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", variable_name, error.what()));
    }
    try_out(more, variable_name);
    append(defaults, more);
  }
  words.insert(words.begin() + 1, defaults.begin(), defaults.end());
  return words;
}

}  // namespace gridsan
