#include "report/excerpt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "report/extent.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

constexpr std::uint32_t most_lines_between = 2;
constexpr std::size_t tab_width = 4;
constexpr std::string_view ellipsis = "...";

/// Generated code has very long lines. Of those, this many bytes are shown, from a little before the mark.
constexpr std::size_t most_line_bytes = 160;
constexpr std::size_t bytes_before_mark = 40;

std::string_view without_line_end(std::string_view line) {
  return line.substr(0, line.find_last_not_of(" \t\r\n") + 1);
}

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

ByteRange marked_bytes(const Location& place) {
  const std::string_view line = without_line_end(place.text);
  if (place.column == 0) return {.begin = line.size() - trim(line).size(), .end = line.size()};
  const std::size_t begin = std::min<std::size_t>(place.column - 1, line.size());
  return {.begin = begin, .end = begin < line.size() ? expression_end(line, begin) : begin};
}

/// A line as a terminal shows it.
class ShownLine {
 public:
  ShownLine(std::string_view source, std::size_t focus) {
    const std::string_view line = without_line_end(source);
    if (line.size() > most_line_bytes && focus > most_line_bytes - bytes_before_mark) {
      first_byte_ = focus - bytes_before_mark;
      while ((static_cast<unsigned char>(line[first_byte_]) & 0xc0U) == 0x80 && first_byte_ < focus - 1)
        ++first_byte_;
      text_ = ellipsis;
    }
    std::size_t column = text_.size();
    std::string_view rest = line.substr(first_byte_);
    while (!rest.empty() && columns_.size() < most_line_bytes) {
      const Character next = first_character(rest);
      columns_.insert(columns_.end(), next.bytes, column);
      column += append(next.code, rest.substr(0, next.bytes), column);
      rest.remove_prefix(next.bytes);
    }
    columns_.push_back(column);
    if (!rest.empty()) text_ += ellipsis;
    is_cut_ = !rest.empty();
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool shows(std::size_t byte) const {
    return !is_cut_ || byte - first_byte_ + 1 < columns_.size();
  }
  [[nodiscard]] std::size_t column_of(std::size_t byte) const {
    return columns_[std::min(byte - first_byte_, columns_.size() - 1)];
  }

 private:
  /// Gives the columns taken.
  std::size_t append(char32_t code, std::string_view bytes, std::size_t column) {
    if (code == U'\ufeff') return 0;
    if (code == '\t') {
      const std::size_t width = tab_width - column % tab_width;
      text_.append(width, ' ');
      return width;
    }
    text_ += printable(bytes);
    return display_width(code);
  }

  std::string text_;
  std::size_t first_byte_ = 0;
  std::vector<std::size_t> columns_;  ///< For each byte shown, and for the end.
  bool is_cut_ = false;
};

class ExcerptWriter {
 public:
  ExcerptWriter(std::size_t gutter, Style style) : gutter_(gutter), style_(style) {}

  void source(std::uint32_t number, const ShownLine& line) { row(fmt::format("{}", number), line.text()); }

  void underline(const Mark& mark, const ShownLine& line) {
    const ByteRange bytes = marked_bytes(mark.location);
    const std::size_t first = line.column_of(bytes.begin);
    std::string text(std::max<std::size_t>(line.column_of(bytes.end) - first, 1), mark.underline);
    if (!mark.label.empty()) text += " " + printable(mark.label);
    row("", std::string(first, ' ') + style_.paint(mark.ink, text));
  }

  void gap() { text_ += style_.paint(Ink::frame, ellipsis) + "\n"; }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void row(std::string_view number, std::string_view content) {
    text_ += style_.paint(Ink::frame, fmt::format("{:>{}} |", number, gutter_));
    text_ += fmt::format("{}{}\n", content.empty() ? "" : " ", content);
  }

  std::size_t gutter_;
  Style style_;
  std::string text_;
};

bool is_on_disk(const Location& place, SourceFiles& files) {
  const std::optional<std::string> line = files.line(place.file, place.line);
  return line && trim(*line) == trim(place.text);
}

void write_between(const Location& above, const Location& below, SourceFiles& files, ExcerptWriter& writer) {
  if (below.line - above.line <= 1) return;
  if (below.line - above.line > most_lines_between + 1 || !is_on_disk(above, files) ||
      !is_on_disk(below, files)) {
    writer.gap();
    return;
  }
  for (std::uint32_t number = above.line + 1; number < below.line; ++number)
    writer.source(number, ShownLine(files.line(above.file, number).value_or(""), 0));
}

}  // namespace

std::string render_excerpt(std::vector<Mark> marks, std::size_t gutter, Style style, SourceFiles& files) {
  std::ranges::sort(marks, {}, [](const Mark& mark) {
    return std::tuple(mark.location.line, marked_bytes(mark.location).begin, mark.ink, mark.label);
  });
  ExcerptWriter writer(gutter, style);
  const Location* previous = nullptr;
  std::optional<ShownLine> line;
  for (const Mark& mark : marks) {
    const Location& place = mark.location;
    const std::size_t focus = marked_bytes(place).begin;
    if (previous != nullptr) write_between(*previous, place, files, writer);
    if (previous == nullptr || previous->line != place.line || previous->text != place.text ||
        !line->shows(focus))
      writer.source(place.line, line.emplace(place.text, focus));
    writer.underline(mark, *line);
    previous = &place;
  }
  return writer.text();
}

}  // namespace gridsan
