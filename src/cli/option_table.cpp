#include "cli/option_table.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

/// Shows the files in a command's usage line. They are not declared, as they mix with compilers' flags.
class UsageFormatter : public CLI::Formatter {
 public:
  explicit UsageFormatter(std::string usage) : usage_(std::move(usage)) {}

  std::string make_usage(const CLI::App* /*command*/, std::string /*name*/) const override {
    return "Usage: " + usage_ + "\n";
  }

 private:
  std::string usage_;
};

/// Cuts off what follows `--`, which is none of gridsan's business.
Words cut_at_dashes(Words& words) {
  const auto dashes = std::ranges::find(words, "--");
  if (dashes == words.end()) return {};
  Words rest(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return rest;
}

/// The shell parts `--threads 64, 16` after its comma.
Words rejoin_lists(const Words& words) {
  Words joined;
  bool is_in_value = false;
  for (const std::string& word : words) {
    if (is_in_value && joined.back().ends_with(',') && !word.starts_with("--")) {
      joined.back() += " " + word;
      continue;
    }
    is_in_value = word.starts_with("--") || (!joined.empty() && joined.back().starts_with("--"));
    joined.push_back(word);
  }
  return joined;
}

std::string list_commands(const std::vector<Subcommand>& commands) {
  std::string names;
  for (const Subcommand& command : commands) {
    if (!names.empty()) names += &command == &commands.back() ? " and " : ", ";
    names += command.name;
  }
  return fmt::format("the commands are {}; `gridsan --help` tells more", names);
}

}  // namespace

OptionTable::OptionTable(CLI::App& command, Words& after_dashes)
    : command_(command), after_dashes_(after_dashes) {
  command.allow_extras();
}

void OptionTable::describe(const std::string& usage, const std::string& footer) {
  command_.formatter(std::make_shared<UsageFormatter>(usage))->footer(footer);
}

void OptionTable::repeatable(const std::string& name, const char* value, const char* help, Take take) {
  declare(name, value, help, std::move(take))->take_all()->trigger_on_parse();
}

void OptionTable::single(const std::string& name, const char* value, const char* help, Take take) {
  declare(name, value, help, std::move(take))->take_last();
}

void OptionTable::comma_list(const std::string& name, const char* value, const char* help, Take take) {
  declare(name, value, help, std::move(take))->join(',');
}

void OptionTable::text(const std::string& name, const char* value, const char* help,
                       std::optional<std::string>& into) {
  single(name, value, help, [&into](const std::string& word) { into = word; });
}

void OptionTable::list(const std::string& name, const char* value, const char* help, Words& into) {
  repeatable(name, value, help, [&into](const std::string& word) { into.push_back(word); });
}

void OptionTable::pass_on(const std::string& name, const char* value, const char* help, Words& into) {
  repeatable(name, value, help, [&into, name](const std::string& word) { into.push_back(name + word); });
}

void OptionTable::hidden(const std::string& names, bool takes_value, Take take) {
  CLI::Option* const option = declare(names, "", "", std::move(take))->take_last()->group("");
  if (!takes_value) option->expected(0);
}

void OptionTable::flag(const std::string& name, const char* help, bool& into) {
  command_.add_flag(name, into, help);
}

void OptionTable::take_words_after_dashes(Words& into) { into = std::exchange(after_dashes_, {}); }

Words OptionTable::take_files(std::initializer_list<std::string_view> flag_prefixes, Words& flags) const {
  Words files;
  bool names_framework = false;
  for (std::string& word : command_.remaining()) {
    // gridsan's own libraries stand in for Apple's frameworks.
    if (std::exchange(names_framework, word == "-framework") || names_framework) continue;
    if (starts_with_any(word, flag_prefixes)) {
      flags.push_back(std::move(word));
    } else if (word.starts_with('-')) {
      throw InputError(fmt::format("`{1}` is no option of `gridsan {0}`\n`gridsan {0} --help` lists them",
                                   command_.get_name(), word));
    } else {
      files.push_back(std::move(word));
    }
  }
  return files;
}

CLI::Option* OptionTable::declare(const std::string& name, const char* value, const char* help, Take take) {
  const auto take_each = [name, take = std::move(take)](const CLI::results_t& words) {
    try {
      for (const std::string& word : words) take(word);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.what()));
    }
    return true;
  };
  return command_.add_option(name, take_each, help)->type_name(value);
}

int run_subcommand(const std::vector<Subcommand>& commands, Words words) {
  Words after_dashes = cut_at_dashes(words);
  words = rejoin_lists(words);
  CLI::App app("A sanitizer for GPU programs that needs no GPU", "gridsan");
  app.require_subcommand(0, 1);
  app.footer("Examples:\n  gridsan run app.cu\n  gridsan check kernels.cl\n  gridsan launch --help");
  app.set_version_flag("--version", "gridsan " GRIDSAN_VERSION);

  std::optional<OptionTable> table;
  std::function<int()> run;
  for (const Subcommand& command : commands) {
    CLI::App& declared = *app.add_subcommand(command.name, command.summary);
    if (!words.empty() && words.front() == command.name)
      run = command.prepare(table.emplace(declared, after_dashes));
  }
  if (!run && !words.empty() && !words.front().starts_with('-'))
    throw InputError(fmt::format("`{}` is no command\n{}", words.front(), list_commands(commands)));
  if (!run && words.size() > 1 && !starts_with_any(words.front(), {"-h", "--help", "--version"})) {
    throw InputError(
        fmt::format("a command must come before `{}`\nto check a program, write `gridsan run [OPTION...] -- "
                    "PROGRAM [ARG...]`",
                    words.front()));
  }

  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return execute(Notice{.text = app.help()});
  } catch (const CLI::CallForVersion& version) {
    return execute(Notice{.text = fmt::format("{}\n", version.what())});
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  if (!after_dashes.empty()) throw InputError("only `gridsan run` takes words after `--`");
  if (!run) throw InputError("no command is given\n" + list_commands(commands));
  return run();
}

}  // namespace gridsan
