// The options of one command. Each is handed, as it is met, to a function that takes its value.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "support/words.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): the parser's own name.
class App;
class Option;
}  // namespace CLI

namespace gridsan {

class OptionTable {
 public:
  using Take = std::function<void(const std::string&)>;

  /// `after_dashes` is what follows `--` on the command line.
  OptionTable(CLI::App& command, Words& after_dashes);

  /// What the help shows before and after the options.
  void describe(const std::string& usage, const std::string& footer);

  void repeatable(const std::string& name, const char* value, const char* help, Take take);
  void single(const std::string& name, const char* value, const char* help, Take take);
  /// Where it is given more than once, the lists are joined.
  void comma_list(const std::string& name, const char* value, const char* help, Take take);
  void text(const std::string& name, const char* value, const char* help, std::optional<std::string>& into);
  void list(const std::string& name, const char* value, const char* help, Words& into);
  /// A compiler's option, which is passed on joined to its value.
  void pass_on(const std::string& name, const char* value, const char* help, Words& into);
  /// The help leaves it out.
  void hidden(const std::string& names, bool takes_value, Take take);
  void flag(const std::string& name, const char* help, bool& into);
  void take_words_after_dashes(Words& into);

  /// Sorts the words that no option took. Those with one of the prefixes are a compiler's flags. Throws
  /// InputError for any other that looks like an option.
  Words take_files(std::initializer_list<std::string_view> flag_prefixes, Words& flags) const;

 private:
  CLI::Option* declare(const std::string& name, const char* value, const char* help, Take take);

  CLI::App& command_;
  Words& after_dashes_;
};

/// A command of `gridsan`.
struct Subcommand {
  const char* name;
  const char* summary;
  /// Declares its options, and gives what completes them and runs it once the line is parsed.
  std::function<std::function<int()>(OptionTable&)> prepare;
};

/// Parses the words, which leave out the program's name, and runs the command that the first names. Gives its
/// exit status. Throws InputError.
int run_subcommand(const std::vector<Subcommand>& commands, Words words);

}  // namespace gridsan
