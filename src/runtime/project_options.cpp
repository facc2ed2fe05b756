#include "runtime/project_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "profiles/profile_file.hpp"
#include "profiles/profile_values.hpp"
#include "support/input_error.hpp"
#include "support/shell_words.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

constexpr const char* file_name = "gridsan.toml";
constexpr const char* variable_name = "GRIDSAN_OPTIONS";
constexpr std::size_t most_file_bytes = 1U << 20U;

/// In this folder, or in one above it within the same git repository.
std::optional<fs::path> find_file() {
  std::error_code ignored;
  if (fs::exists(file_name, ignored)) return file_name;
  std::optional<fs::path> nearest;
  for (fs::path folder = fs::current_path(ignored); folder != folder.parent_path();
       folder = folder.parent_path()) {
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

std::vector<ProjectOptions> read_project_options() {
  std::vector<ProjectOptions> options;
  if (const std::optional<fs::path> path = find_file()) {
    for (const auto& [key, setting] : parse_profile_file(read_text_file(*path, most_file_bytes), *path))
      options.push_back({words_of(setting, path->parent_path()), setting.place});
  }
  try {
    if (const char* const text = std::getenv(variable_name))
      options.push_back({split_words(text), variable_name});
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", variable_name, error.what()));
  }
  return options;
}

}  // namespace gridsan
