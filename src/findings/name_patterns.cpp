#include "findings/name_patterns.hpp"

#include <cxxabi.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <regex.h>

#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>

#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

bool matches(const std::string& pattern, const std::string& text) {
  return pattern == text || fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

/// Empty if it is no expression.
std::optional<bool> search(const std::string& expression, const std::string& text) {
  regex_t compiled;
  if (regcomp(&compiled, expression.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return std::nullopt;
  const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return found;
}

/// `sums::reduce<float>` for its symbol. Any other name stays as it is.
std::string demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> full(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!full) return name;
  std::string_view text = full.get();
  if (text.starts_with("void ")) text.remove_prefix(text.find(' ') + 1);
  return std::string(text.substr(0, text.rfind('(')));
}

struct Pattern {
  enum class Form : std::uint8_t { wildcards, part, expression };
  Form form = Form::wildcards;
  std::string text;
};

std::optional<Pattern> parse(const std::string& pattern) {
  const std::size_t equals = pattern.find('=');
  if (equals == std::string::npos) return Pattern{.text = demangled(pattern)};
  const std::string key = pattern.substr(0, equals);
  const std::string text = pattern.substr(equals + 1);
  if (key == "kne" || key == "kernel_name") return Pattern{.text = literal_pattern(demangled(text))};
  if (key == "kns" || key == "kernel_substring") return Pattern{Pattern::Form::part, text};
  if (key == "regex" && search(text, "").has_value()) return Pattern{Pattern::Form::expression, text};
  return std::nullopt;
}

}  // namespace

void check_kernel_pattern(const std::string& pattern) {
  if (const std::optional<Pattern> parsed = parse(pattern); !parsed || parsed->text.empty()) {
    throw InputError(fmt::format(
        "`{}` is no pattern for kernels\nwrite a name, with * for any text; or kns=PART, or regex=EXPRESSION",
        pattern));
  }
}

bool matches_kernel(const std::string& pattern, const std::string& kernel) {
  const std::optional<Pattern> parsed = parse(pattern);
  if (!parsed) return false;
  if (parsed->form == Pattern::Form::part) return kernel.find(parsed->text) != std::string::npos;
  if (parsed->form == Pattern::Form::expression) return *search(parsed->text, kernel);
  return matches(parsed->text, kernel) ||
         matches(parsed->text, std::string(split(split(kernel, '<').front(), ':').back()));
}

bool matches_file(const std::string& pattern, const std::string& path) {
  for (std::size_t start = 0; !matches(pattern, path.substr(start)); ++start) {
    start = path.find('/', start);
    if (start == std::string::npos) return false;
  }
  return true;
}

std::string literal_pattern(const std::string& text) {
  std::string pattern;
  for (const char byte : text) {
    if (byte == '*' || byte == '?' || byte == '[' || byte == '\\') pattern += '\\';
    pattern += byte;
  }
  return pattern;
}

}  // namespace gridsan
