#include "report/text_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "report/excerpt.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr std::size_t most_ranges = 6;
constexpr std::size_t most_values = 16;

Ink ink_of(Severity severity) {
  if (severity == Severity::error) return Ink::error;
  return severity == Severity::warning ? Ink::warning : Ink::note;
}

std::string spell(const Location& place) {
  std::string text = printable(place.file);
  if (place.line != 0) text += fmt::format(":{}", place.line);
  if (place.line != 0 && place.column != 0) text += fmt::format(":{}", place.column);
  return text;
}

std::string spell(const ThreadId& thread) {
  std::size_t axes = 3;
  while (axes > 1 && thread.group.at(axes - 1) == 0 && thread.local.at(axes - 1) == 0) --axes;
  const auto id = [axes](std::span<const std::uint64_t> place) {
    return axes == 1 ? fmt::format("{}", place.front())
                     : fmt::format("({})", fmt::join(place.first(axes), ", "));
  };
  return fmt::format("thread {} of group {}", id(thread.local), id(thread.group));
}

/// In kernel `sum`, thread 3 of group 1; hit 24 times in all
std::string circumstances(const Finding& finding) {
  std::string text = finding.kernel.empty() ? "" : fmt::format("in kernel `{}`", finding.kernel);
  if (finding.thread) text += (text.empty() ? "in " : ", ") + spell(*finding.thread);
  if (finding.count > 1)
    text += fmt::format("{}hit {} times in all", text.empty() ? "" : "; ", finding.count);
  return text;
}

/// The places of a finding: those with text to show, by file and with the finding's own first; and the rest.
struct Places {
  std::vector<std::vector<Mark>> excerpts;
  std::vector<Mark> without_text;
  std::uint32_t last_line = 0;

  void add(Mark mark, SourceFiles& files) {
    Location& place = mark.location;
    if (place.text.empty()) place.text = files.line(place.file, place.line).value_or("");
    if (place.line == 0 || trim(place.text).empty()) {
      without_text.push_back(std::move(mark));
      return;
    }
    last_line = std::max(last_line, place.line);
    const auto same_file = std::ranges::find(excerpts, place.file,
                                             [](const auto& marks) { return marks.front().location.file; });
    (same_file == excerpts.end() ? excerpts.emplace_back() : *same_file).push_back(std::move(mark));
  }
};

class FindingWriter {
 public:
  FindingWriter(const Finding& finding, Style style, SourceFiles& files)
      : finding_(finding), style_(style), files_(files) {
    if (finding.location) {
      places_.add({.location = *finding.location,
                   .label = finding.label,
                   .ink = ink_of(finding.severity),
                   .underline = '^'},
                  files);
    }
    for (const Related& other : finding.related)
      places_.add({.location = other.location, .label = other.message}, files);
    gutter_ = fmt::formatted_size("{}", places_.last_line);
  }

  std::string write() && {
    const std::string title = fmt::format("{}[{}]", name_of(finding_.severity), info(finding_.kind).name);
    text_ = style_.paint(ink_of(finding_.severity), title) +
            style_.paint(Ink::strong, ": " + printable(finding_.message)) + "\n";
    write_excerpts();
    write_notes();
    if (!finding_.help.empty()) {
      constexpr std::string_view lead = "help: ";
      text_ += fmt::format("{}: {}\n", style_.paint(Ink::help, "help"), wrap(finding_.help, lead.size()));
    }
    // Never wrapped, so that it can be pasted.
    if (!finding_.reproduce.empty()) write_remark("reproduce", printable(finding_.reproduce));
    return text_ + "\n";
  }

 private:
  void write_frame(std::size_t indent, std::string_view frame, std::string_view rest = {}) {
    text_ += fmt::format("{}{}{}{}\n", std::string(indent, ' '), style_.paint(Ink::frame, frame),
                         rest.empty() ? "" : " ", rest);
  }

  void write_excerpts() {
    if (finding_.location) write_frame(gutter_, "-->", spell(*finding_.location));
    for (const std::vector<Mark>& marks : places_.excerpts) {
      if (marks.front().underline != '^') write_frame(gutter_, ":::", spell(marks.front().location));
      write_frame(gutter_ + 1, "|");
      text_ += render_excerpt(marks, gutter_, style_, files_);
      write_frame(gutter_ + 1, "|");
    }
  }

  void write_notes() {
    for (const Mark& mark : places_.without_text)
      if (!mark.label.empty()) write_note(fmt::format("{}: {}", spell(mark.location), mark.label));
    write_note(circumstances(finding_));
    for (const auto& [name, values] : finding_.values)
      write_note(fmt::format(
          "found with {} {}", name,
          values.size() <= most_values ? fmt::format("{}", fmt::join(values, ", ")) : render_values(values)));
    for (const auto& [name, values] : finding_.sweep)
      write_note(fmt::format("found for {} = {}", name, render_values(values)));
    for (const std::string& note : finding_.notes) write_note(note);
  }

  void write_note(std::string_view note) {
    constexpr std::string_view lead = " = note: ";
    if (!note.empty()) write_remark("note", wrap(note, gutter_ + lead.size()));
  }

  void write_remark(std::string_view topic, std::string_view remark) {
    write_frame(gutter_ + 1, "=", fmt::format("{}: {}", style_.paint(Ink::strong, topic), remark));
  }

  const Finding& finding_;
  Style style_;
  SourceFiles& files_;
  Places places_;
  std::size_t gutter_ = 1;
  std::string text_;
};

std::string render_summary(const Results& results, Style style) {
  const std::uint64_t errors = results.count(Severity::error);
  const std::uint64_t warnings = results.count(Severity::warning);
  std::string text = errors == 0 ? "no errors" : style.paint(Ink::error, counted(errors, "error"));
  if (warnings != 0) text += " and " + style.paint(Ink::warning, counted(warnings, "warning"));
  text += results.launches == 0 ? "; no kernel was launched" : " in " + counted(results.launches, "launch");
  if (!results.is_all_checked()) text += "; " + style.paint(Ink::warning, "not everything was checked");
  return fmt::format("{}: {}\n", style.paint(Ink::strong, "gridsan"), text);
}

/// Without overflow, as `values` is sorted.
std::uint64_t step_after(std::span<const std::int64_t> values, std::size_t index) {
  return static_cast<std::uint64_t>(values[index + 1]) - static_cast<std::uint64_t>(values[index]);
}

/// How many of the first values are evenly spaced; 1 if too few to be worth a range.
std::size_t leading_run(std::span<const std::int64_t> values) {
  std::size_t length = 1;
  while (length < values.size() && step_after(values, length - 1) == step_after(values, 0)) ++length;
  return length < 3 ? 1 : length;
}

}  // namespace

std::string render_values(std::span<const std::int64_t> values) {
  std::vector<std::string> ranges;
  for (auto rest = values; !rest.empty();) {
    const std::size_t length = leading_run(rest);
    std::string& range = ranges.emplace_back(fmt::format("{}", rest.front()));
    if (length > 1) range += fmt::format("..{}", rest[length - 1]);
    if (length > 1 && step_after(rest, 0) != 1) range += fmt::format(":{}", step_after(rest, 0));
    rest = rest.subspan(length);
  }
  if (ranges.size() <= most_ranges) return fmt::format("{}", fmt::join(ranges, ", "));
  return fmt::format("{}, ..., {} ({} values)", fmt::join(std::span(ranges).first(most_ranges - 2), ", "),
                     ranges.back(), values.size());
}

std::string render_finding(const Finding& finding, Style style, SourceFiles& files) {
  return FindingWriter(finding, style, files).write();
}

std::string render_text(const Results& results, Style style) {
  SourceFiles files;
  std::string text;
  for (const Finding& finding : results.findings) text += render_finding(finding, style, files);
  return text + render_summary(results, style);
}

}  // namespace gridsan
