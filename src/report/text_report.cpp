#include "report/text_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "findings/picture.hpp"
#include "profiles/vocabulary.hpp"
#include "report/excerpt.hpp"
#include "report/summarize.hpp"
#include "report/sweep_pattern.hpp"
#include "report/text_summary.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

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

/// Null if the finding is of no launch.
const ApiRules* api_of(const Finding& finding) {
  for (const ApiRules* api : all_apis)
    if (finding.picture && finding.picture->api == api->name) return api;
  return nullptr;
}

/// In kernel `sum`, thread 3 of group 1; hit 24 times in all
std::string circumstances(const Finding& finding) {
  std::string text = finding.kernel.empty() ? "" : fmt::format("in kernel `{}`", finding.kernel);
  if (finding.thread) text += (text.empty() ? "in " : ", ") + thread_words(finding);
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
    for (const std::string& note : notes_of(finding_)) write_note(note);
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

/// Where a sweep has several findings, the pattern of the whole need not be that of each.
Finding with_rule(Finding finding, const Report& report) {
  if (!report.sweep || report.results.findings.size() == 1) return finding;
  if (const std::optional<std::string> rule = rule_of(finding, *report.sweep))
    finding.notes.insert(finding.notes.begin(), "that is, " + *rule);
  return finding;
}

}  // namespace

std::string thread_words(const Finding& finding) {
  const ThreadId& thread = *finding.thread;
  std::size_t axes = 3;
  while (axes > 1 && thread.group.at(axes - 1) == 0 && thread.local.at(axes - 1) == 0) --axes;
  const ApiRules* const api = api_of(finding);
  // Where the last dimension counts fastest, leaving it out would make the others read as it.
  if (api != nullptr && api->reverses_axes) axes = std::clamp<std::size_t>(finding.picture->dimensions, 1, 3);
  const auto id = [axes](std::span<const std::uint64_t> place) {
    return axes == 1 ? fmt::format("{}", place.front())
                     : fmt::format("({})", fmt::join(place.first(axes), ", "));
  };
  const std::string words = fmt::format("thread {} of group {}", id(thread.local), id(thread.group));
  return api != nullptr ? reworded(words, *api) : words;
}

std::vector<std::string> notes_of(const Finding& finding) {
  std::vector<std::string> notes;
  if (std::string text = circumstances(finding); !text.empty()) notes.push_back(std::move(text));
  if (!finding.devices.empty()) notes.push_back(fmt::format("found on {}", fmt::join(finding.devices, ", ")));
  for (const auto& [name, values] : finding.values) {
    notes.push_back(values.size() <= most_values
                        ? fmt::format("found with {} {}", name, fmt::join(values, ", "))
                        : fmt::format("found with {} {}", name, render_values(values)));
  }
  for (const auto& [name, values] : finding.sweep)
    notes.push_back(fmt::format("found for {} = {}", name, render_values(values)));
  notes.insert(notes.end(), finding.notes.begin(), finding.notes.end());
  return notes;
}

std::string render_finding(const Finding& finding, Style style, SourceFiles& files) {
  return FindingWriter(finding, style, files).write();
}

std::string render_text(const Report& report, Style style, std::uint64_t limit) {
  const std::span findings = report.results.findings;
  const std::size_t shown = limit == 0 ? findings.size() : std::min<std::size_t>(limit, findings.size());
  SourceFiles files;
  std::string text;
  for (const Finding& finding : findings.first(shown))
    text += render_finding(with_rule(finding, report), style, files);
  if (shown != findings.size())
    text +=
        fmt::format("gridsan: the limit on printed findings leaves out {} more\n", findings.size() - shown);
  return text + render_summary(report, style);
}

}  // namespace gridsan
