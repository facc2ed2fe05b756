#include "findings/name_patterns.hpp"

#include <cxxabi.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "support/c_locale.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

bool matches(const std::string& pattern, const std::string& text) {
  const CLocale bytes_are_characters;
  return pattern == text || fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

/// Empty if it is no expression. The C library's matcher does not do: a few bytes can exhaust its stack or
/// the machine's memory.
std::optional<bool> search(const std::string& expression, const std::string& text) {
  RE2::Options options(RE2::Quiet);
  options.set_encoding(RE2::Options::EncodingLatin1);
  const RE2 compiled(expression, options);
  return compiled.ok() ? std::optional(RE2::PartialMatch(text, compiled)) : std::nullopt;
}

bool is_mangled(std::string_view name) { return name.starts_with("_Z"); }

/// `sums::reduce<float>` for its symbol. Any other name stays as it is.
std::string demangled(const std::string& name) {
  if (!is_mangled(name)) return name;
  const std::unique_ptr<char, decltype(&std::free)> full(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!full) return name;
  std::string_view text = full.get();
  if (text.starts_with("void ")) text.remove_prefix(text.find(' ') + 1);
  return std::string(text.substr(0, text.rfind('(')));
}

struct Pattern {
  enum class Form : std::uint8_t { wildcards, name, part, expression };
  Form form = Form::wildcards;
  std::string text;

  [[nodiscard]] bool is_valid() const {
    return !text.empty() && (form != Form::expression || search(text, "").has_value());
  }

  [[nodiscard]] bool matches_kernel(const std::string& kernel) const {
    if (form == Form::part) return kernel.find(text) != std::string::npos;
    if (form == Form::expression) return search(text, kernel).value_or(false);
    const std::string wildcards = form == Form::name ? literal_pattern(demangled(text)) : demangled(text);
    return matches(wildcards, kernel) ||
           matches(wildcards, std::string(split(split(kernel, '<').front(), ':').back()));
  }
};

struct Key {
  std::string_view spelling;
  Pattern::Form form;
};

constexpr std::array keys{Key{"kne=", Pattern::Form::name}, Key{"kernel_name=", Pattern::Form::name},
                          Key{"kns=", Pattern::Form::part}, Key{"kernel_substring=", Pattern::Form::part},
                          Key{"regex=", Pattern::Form::expression}};

/// The alternatives of `kne=a,kns=b`; none if it is malformed. Only a comma before a key parts two, as
/// names have commas too, and an `=` after a backslash is no key's.
std::vector<Pattern> parse(const std::string& pattern) {
  const std::size_t equals = pattern.find('=');
  if (equals == std::string::npos || pattern.find('\\') < equals) return {{.text = pattern}};
  std::vector<Pattern> alternatives;
  for (const std::string_view piece : split(pattern, ',')) {
    const auto* const key =
        std::ranges::find_if(keys, [&](const Key& each) { return piece.starts_with(each.spelling); });
    if (key != keys.end())
      alternatives.push_back({key->form, std::string(piece.substr(key->spelling.size()))});
    else if (alternatives.empty())
      break;
    else
      alternatives.back().text.append(",").append(piece);
  }
  return alternatives;
}

}  // namespace

void check_kernel_pattern(const std::string& pattern) {
  if (const std::vector<Pattern> parsed = parse(pattern);
      parsed.empty() || !std::ranges::all_of(parsed, &Pattern::is_valid)) {
    throw InputError(fmt::format(
        "`{}` is no pattern for kernels\nwrite a name, with * for any text; or kns=PART, or regex=EXPRESSION",
        pattern));
  }
}

bool matches_kernel(const std::string& pattern, const std::string& kernel) {
  return std::ranges::any_of(parse(pattern),
                             [&](const Pattern& each) { return each.matches_kernel(kernel); });
}

bool matches_file(const std::string& pattern, const std::string& path) {
  for (std::size_t start = 0; !matches(pattern, path.substr(start)); ++start) {
    start = path.find('/', start);
    if (start == std::string::npos) return false;
  }
  return true;
}

std::string literal_pattern(const std::string& text) {
  std::string pattern = is_mangled(text) ? "\\" : "";
  for (const char byte : text) {
    if (std::string_view("*?[\\=").find(byte) != std::string_view::npos) pattern += '\\';
    pattern += byte == '\n' || byte == '\r' ? '?' : byte;
  }
  return pattern;
}

}  // namespace gridsan
