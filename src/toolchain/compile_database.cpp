#include "toolchain/compile_database.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include "frontend/opencl/compile.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"
#include "toolchain/source_kinds.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_database_bytes = std::size_t{1} << 30U;
constexpr int most_nested_files = 8;

struct Entry {
  fs::path folder;
  fs::path file;
  Words words;
};

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? path : real;
}

/// The value at `index` of one of `options`, whether it is joined to it or follows; the index moves past it.
std::optional<std::string> take_value(const Words& words, std::size_t& index,
                                      std::initializer_list<std::string_view> options) {
  const std::string& word = words[index];
  for (const std::string_view option : options) {
    if (word == option) return index + 1 < words.size() ? std::optional(words[++index]) : std::nullopt;
    if (word.starts_with(option)) return word.substr(option.size() + (word[option.size()] == '=' ? 1 : 0));
  }
  return std::nullopt;
}

/// nvcc knows no GNU dialect.
std::string standard_flag(const std::string& name) {
  return "-std=" + (name.starts_with("gnu++") ? "c" + name.substr(3) : name);
}

void add_flags(const Words& words, const fs::path& folder, int depth, Words& into) {
  const auto placed = [&](const std::string& path) { return (folder / path).lexically_normal().string(); };
  const auto add_file = [&](const std::string& path) {
    if (depth == most_nested_files)
      throw InputError(fmt::format("`{}` names itself as a file of flags", path));
    add_flags(opencl::split_options(read_text_file(placed(path))), folder, depth + 1, into);
  };
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (starts_with_any(words[index], {"-stdlib", "-include-pch"})) continue;
    if (const auto file = take_value(words, index, {"--options-file", "@"}))
      add_file(*file);
    else if (const auto headers = take_value(words, index, {"-I", "-isystem", "-iquote"}))
      into.push_back("-I" + placed(*headers));
    else if (const auto macro = take_value(words, index, {"-D"}))
      into.push_back("-D" + *macro);
    else if (const auto name = take_value(words, index, {"-U"}))
      append(into, {"--build-options", "-U" + *name});
    else if (const auto header = take_value(words, index, {"-include"}))
      append(into, {"--build-options", shell_command(Words{"-include", placed(*header)})});
    else if (const auto standard = take_value(words, index, {"-std", "--std"}))
      into.push_back(standard_flag(*standard));
    else if (words[index].starts_with("-cl-"))
      into.push_back(words[index]);
  }
}

std::vector<Entry> read_entries(const fs::path& path) {
  std::vector<Entry> entries;
  try {
    const auto database = nlohmann::json::parse(read_text_file(path, most_database_bytes));
    for (const auto& each : database.get_ref<const nlohmann::json::array_t&>()) {
      const fs::path folder = path.parent_path() / each.at("directory").get<std::string>();
      entries.push_back({.folder = fs::absolute(folder),
                         .file = resolved(fs::absolute(folder / each.at("file").get<std::string>())),
                         .words = each.contains("arguments")
                                      ? each.at("arguments").get<Words>()
                                      : opencl::split_options(each.at("command").get<std::string>())});
    }
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("`{}` is no compilation database: {}", path.string(), error.what()));
  }
  return entries;
}

CompileCommand command_of(const Entry& entry, const std::string& name) {
  CompileCommand command{.file = name};
  add_flags(entry.words, entry.folder, 0, command.build_words);
  return command;
}

}  // namespace

std::vector<CompileCommand> commands_for(const std::string& folder, const Words& files) {
  const fs::path path =
      folder.ends_with(".json") ? fs::path(folder) : fs::path(folder) / "compile_commands.json";
  const std::vector<Entry> entries = read_entries(path);
  std::vector<CompileCommand> commands;
  for (const std::string& file : files) {
    const auto entry = std::ranges::find(entries, resolved(fs::absolute(file)), &Entry::file);
    // Sources that a program compiles as it runs are in no database.
    const SourceKind kind = kind_of_source(file);
    if (entry == entries.end() && kind != SourceKind::opencl_c && kind != SourceKind::metal)
      throw InputError(fmt::format("`{}` has no command for `{}`", path.string(), file));
    commands.push_back(entry != entries.end() ? command_of(*entry, file) : CompileCommand{.file = file});
  }
  if (!files.empty()) return commands;
  std::set<fs::path> seen;
  for (const Entry& entry : entries)
    if (seen.insert(entry.file).second) commands.push_back(command_of(entry, entry.file));
  return commands;
}

}  // namespace gridsan
