#include "findings/suppressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "findings/checks.hpp"
#include "findings/name_patterns.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/shell_words.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

constexpr std::size_t most_file_bytes = std::size_t{16} << 20U;

std::string one_line(std::string text) {
  std::ranges::replace_if(text, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
  return text;
}

std::string quoted(const std::string& pattern) { return shell_command(std::array{pattern}); }

}  // namespace

Suppressions::Suppressions(std::span<const std::string> paths) {
  for (const std::string& path : paths) parse(read_file(path, most_file_bytes), path);
}

Suppressions::Entry Suppressions::parse_entry(std::span<const std::string> words) {
  Entry entry{.kind = kind_named(lower_case(words.front()))};
  if (!entry.kind && words.front() != "*") {
    throw InputError(fmt::format(
        "`{}` is no kind of finding\nan entry looks like this: data-race kernel=reduce* file=sums.cu",
        words.front()));
  }
  for (const std::string& word : words.subspan(1)) {
    const std::size_t equals = std::min(word.find('='), word.size());
    const std::string key = word.substr(0, equals);
    const std::string value = word.substr(std::min(equals + 1, word.size()));
    if (key == "kernel" && !entry.kernel && !value.empty()) {
      check_kernel_pattern(entry.kernel.emplace(value));
    } else if (key == "file" && !entry.file && !value.empty()) {
      entry.file = value;
    } else if (key == "line" && !entry.line && parse_number<std::uint32_t>(value)) {
      entry.line = parse_number<std::uint32_t>(value);
    } else {
      throw InputError(
          fmt::format("`{}` is out of place\nafter the kind, write kernel=PATTERN, file=PATTERN and "
                      "line=NUMBER, each at most "
                      "once; quote a pattern that has spaces",
                      word));
    }
  }
  return entry;
}

void Suppressions::parse(std::string_view bytes, const std::string& path) {
  const std::string text = decode_text(bytes);
  if (text.find('\0') != std::string_view::npos) throw InputError(fmt::format("`{}` is not text", path));
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    const std::string place = fmt::format("{}:{}", path, ++number);
    try {
      const std::vector<std::string> words = split_words(line);
      if (words.empty()) continue;
      entries_.push_back(parse_entry(words));
      entries_.back().origin = fmt::format("{}: {}", place, trim(line));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", place, error.what()));
    }
  }
}

bool Suppressions::match(const Finding& finding) {
  bool any = false;
  for (Entry& entry : entries_) {
    if (entry.kind ? entry.kind != finding.kind : finding.kind == Kind::unsupported) continue;
    if (entry.kernel && !matches_kernel(*entry.kernel, finding.kernel)) continue;
    if (entry.file && !(finding.location && matches_file(*entry.file, finding.location->file))) continue;
    if (entry.line && !(finding.location && finding.location->line == entry.line)) continue;
    any = entry.is_used = true;
  }
  return any;
}

std::vector<std::string> Suppressions::unused() const {
  std::vector<std::string> origins;
  for (const Entry& entry : entries_)
    if (!entry.is_used) origins.push_back(entry.origin);
  return origins;
}

std::string write_suppressions(std::span<const Finding> findings) {
  std::map<std::string, std::string> comments;  // By entry.
  for (const Finding& finding : findings) {
    if (finding.kind == Kind::unsupported) continue;
    std::string entry(info(finding.kind).name);
    if (!finding.kernel.empty()) entry += " kernel=" + quoted(literal_pattern(finding.kernel));
    if (finding.location && finding.location->line != 0)
      entry += " file=" + quoted(literal_pattern(finding.location->file));
    comments[entry] += fmt::format("# {}\n", one_line(finding.message));
  }
  std::string text;
  for (const auto& [entry, comment] : comments)
    text += fmt::format("{}{}{}\n", text.empty() ? "" : "\n", comment, entry);
  return text;
}

}  // namespace gridsan
