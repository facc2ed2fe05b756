#include "values/sim_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "support/input_error.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

using Contents = SimArgument::Contents;

constexpr std::size_t most_file_bytes = std::size_t{1} << 30U;

/// In the order of ScalarType.
constexpr std::array<std::string_view, 11> type_names{"char", "uchar", "short", "ushort", "int",   "uint",
                                                      "long", "ulong", "half",  "float",  "double"};

/// The words of a file, without its comments. An angle bracket is a word of its own.
class WordReader {
 public:
  explicit WordReader(std::string_view text) : rest_(text) {}

  /// Of the word that was last taken or looked at.
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Empty at the end.
  std::string_view peek() {
    skip_blanks();
    if (rest_.starts_with('<') || rest_.starts_with('>')) return rest_.substr(0, 1);
    return rest_.substr(0, rest_.find_first_of(" \t\r\n#<>"));
  }

  std::string_view take(std::string_view expected) {
    const std::string_view word = peek();
    if (word.empty()) throw InputError(fmt::format("the file ends before {}", expected));
    rest_.remove_prefix(word.size());
    return word;
  }

 private:
  void skip_blanks() {
    for (bool in_comment = false; !rest_.empty(); rest_.remove_prefix(1)) {
      const char letter = rest_.front();
      in_comment = letter == '#' || (in_comment && letter != '\n');
      if (!in_comment && std::string_view(" \t\r\n").find(letter) == std::string_view::npos) return;
      if (letter == '\n' && rest_.size() > 1) ++line_;
    }
  }

  std::string_view rest_;
  std::size_t line_ = 1;
};

std::uint64_t parse_size(std::string_view word, std::string_view what) {
  if (const auto size = parse_number<std::uint64_t>(word)) return *size;
  throw InputError(fmt::format("`{}` is no whole number, as {} needs", word, what));
}

Dim3 read_sides(WordReader& words, std::string_view what) {
  Dim3 sides{};
  for (std::uint64_t& side : sides) side = parse_size(words.take(what), what);
  return sides;
}

void set_contents(SimArgument& argument, Contents contents, const std::vector<std::string_view>& numbers) {
  if (std::exchange(argument.contents, contents) != Contents::listed)
    throw InputError("an argument takes only one of fill, range, noinit and null");
  if (contents == Contents::range && numbers.size() != 3) throw InputError("write range=FIRST:STEP:LAST");
  argument.numbers = {numbers.begin(), numbers.end()};
}

/// Any word between the angle brackets but the size.
void apply_attribute(SimArgument& argument, std::string_view word) {
  const std::string_view value = word.substr(word.find('=') + 1);
  if (const auto* const type = std::ranges::find(type_names, word); type != type_names.end()) {
    if (argument.type) throw InputError("an argument takes only one type");
    argument.type = static_cast<ScalarType>(type - type_names.begin());
  } else if (word.starts_with("fill=")) {
    set_contents(argument, Contents::fill, {value});
  } else if (word.starts_with("range=")) {
    set_contents(argument, Contents::range, split(value, ':'));
  } else if (word == "noinit" || word == "null") {
    set_contents(argument, word == "null" ? Contents::null : Contents::unwritten, {});
  } else if (word == "hex") {
    argument.is_hex = true;
  } else if (word == "dump") {
    argument.is_dumped = true;
  } else if (word == "ro") {
    argument.kernel_writes = false;
  } else if (word == "wo") {
    argument.kernel_reads = false;
  } else {
    throw InputError(
        fmt::format("`{}` means nothing between `<` and `>`\nchoose from: size=BYTES, a type such as uint, "
                    "fill=VALUE, range=FIRST:STEP:LAST, noinit, null, ro, wo, hex, dump",
                    word));
  }
}

SimArgument read_header(WordReader& words) {
  if (const std::string_view word = words.take("an argument"); word != "<")
    throw InputError(fmt::format("`{}` stands where an argument should start, as in <size=4>", word));
  SimArgument argument{.line = words.line()};
  std::optional<std::uint64_t> size;
  for (std::string_view word = words.take("`>`"); word != ">"; word = words.take("`>`")) {
    if (word.starts_with("size=")) {
      size = parse_size(word.substr(word.find('=') + 1), "a size");
    } else {
      apply_attribute(argument, word);
    }
  }
  if (argument.contents == Contents::null && (size || argument.is_dumped))
    throw InputError("a null argument has no size, and nothing to dump");
  if (argument.contents != Contents::null && !size) throw InputError("this argument needs size=BYTES");
  if (!argument.kernel_reads && !argument.kernel_writes) throw InputError("ro goes against wo");
  argument.size = size.value_or(0);
  return argument;
}

std::string find_program(const std::string& sim_path, std::string_view name) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  return fs::exists(name, ignored) ? fs::path(name) : fs::path(sim_path).parent_path() / name;
}

SimFile parse(const std::string& path, WordReader& words) {
  SimFile sim{.path = path,
              .program = find_program(path, words.take("the program's file")),
              .kernel = std::string(words.take("the kernel's name")),
              .threads = read_sides(words, "each of the 3 global sizes"),
              .group_size = read_sides(words, "each of the 3 local sizes")};
  while (!words.peek().empty()) {
    SimArgument& argument = sim.arguments.emplace_back(read_header(words));
    while (argument.contents == Contents::listed && !words.peek().empty() && words.peek() != "<")
      argument.numbers.emplace_back(words.take("a number"));
  }
  return sim;
}

}  // namespace

bool names_sim_file(std::string_view path) { return lower_case(path).ends_with(".sim"); }

SimFile read_sim_file(const std::string& path) {
  return parse_sim_file(read_text_file(path, most_file_bytes), path);
}

SimFile parse_sim_file(std::string_view text, const std::string& path) {
  WordReader words(text);
  try {
    return parse(path, words);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", path, words.line(), error.what()));
  }
}

}  // namespace gridsan
