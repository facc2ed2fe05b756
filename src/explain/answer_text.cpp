#include <fmt/core.h>

#include <algorithm>

#include "explain/answer.hpp"
#include "explain/drawing.hpp"
#include "explain/prose.hpp"

namespace gridsan {
namespace {

/// Source text is shown up to about this many bytes a line.
constexpr std::size_t longest_source_line = 120;

std::string source_words(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  return printable(text.size() > longest_source_line ? text.substr(0, longest_source_line) + "..." : text);
}

class Writer {
 public:
  Writer(const Answer& answer, Style style)
      : answer_(answer), question_(answer.question), first_(answer.explanations.front()), style_(style) {}

  std::string write() {
    write_verdict();
    if (first_.split) {
      heading("How it splits");
      paragraphs(describe_split(question_, first_));
      text_ += "\n" + draw_split(*first_.split, question_.api);
    }
    if (first_.usage) {
      heading("What runs at once");
      paragraphs(describe_residency(question_, first_));
      text_ += "\n" + draw_usage(*first_.usage, first_.device);
    }
    if (first_.usage && first_.usage->contest) {
      heading("Against a CPU (an estimate: nothing here is timed)");
      paragraphs(describe_contest(question_, first_));
    }
    if (answer_.measurement) write_measurement(*answer_.measurement);
    if (answer_.lacks_arguments) {
      heading("Not measured");
      paragraphs(
          {fmt::format("Give an --arg for each parameter to run the kernel, and to count the {} that "
                       "parameters take.",
                       question_.api.shared_memory)});
    }
    if (answer_.explanations.size() > 1) write_devices();
    return text_ + "\n";
  }

 private:
  void heading(std::string_view title) { text_ += fmt::format("\n{}\n", style_.paint(Ink::strong, title)); }

  void paragraphs(const Sentences& sentences) {
    for (const std::string& each : sentences) text_ += fmt::format("  {}\n", wrap(each, 2));
  }

  void write_verdict() {
    const std::string kernel =
        question_.kernel.name.empty() ? "" : fmt::format("`{}`, ", question_.kernel.name);
    text_ += printable(fmt::format("{} on {}: {}{}\n", question_.api.name, first_.device.name, kernel,
                                   call_words(question_.shape, question_.api)));
    if (!first_.refusal) {
      text_ += style_.paint(Ink::note, first_.split ? "The launch is valid."
                                                    : "The launch is valid, and runs nothing.") +
               "\n";
      return;
    }
    text_ += style_.paint(Ink::error, "The launch is not valid:") + "\n";
    paragraphs({first_.refusal->message});
    if (first_.nearest.empty())
      return paragraphs({"No launch of about this size is valid: " + first_.refusal->help});
    heading("The nearest valid launches");
    for (const LaunchShape& other : first_.nearest) {
      text_ += fmt::format("  {}\n    {}; {}\n", option_words(other, question_.api),
                           call_words(other, question_.api), change_words(question_, other));
    }
  }

  void write_measurement(const Measurement& measurement) {
    heading("Measured");
    paragraphs(describe_gaps(question_, first_, measurement));
    for (const Coverage& array : measurement.arrays) {
      paragraphs({fmt::format("`{}`, {}", array.name, describe_coverage(array))});
      text_ += draw_coverage(array);
    }
    paragraphs({std::string(measurement.arrays.empty() ? "The kernel takes no buffer." : coverage_legend)});

    heading(fmt::format("Active lanes, of {}, each time that a {} runs a line", first_.split->subgroup_size,
                        question_.api.subgroup));
    write_lines(measurement.lines);
    write_tallies("Branches", measurement.branches, fmt::format("None splits a {}.", question_.api.subgroup));
    write_tallies(fmt::format("Banks of {}", question_.api.shared_memory), measurement.shared_accesses,
                  "No access has a bank conflict.");
    write_tallies("Coalescing", measurement.global_accesses, "Every access is coalesced.");
  }

  void write_lines(const std::vector<ListedLine>& lines) {
    const SourcePosition* before = nullptr;
    for (const auto& [tally, source, has_code] : lines) {
      if (before == nullptr || before->file != tally.position.file)
        text_ += fmt::format("  {:>9} {:>5} {:8}  {}\n", "runs", "lanes", "", printable(tally.position.file));
      else if (before->line + 1 != tally.position.line)
        text_ += fmt::format("  {:>29}\n", "...");
      before = &tally.position;

      std::string figures = has_code ? fmt::format("{:>9}", 0) : "";
      if (has_code && tally.passes != 0) {
        figures = fmt::format("{:>9} {:>5.1f} {}", tally.passes, tally.mean_lanes(),
                              draw_bar(tally.mean_lanes() / first_.split->subgroup_size, 8));
      }
      text_ += fmt::format("  {:24} {:>4} |{}{}\n", figures, tally.position.line, source.empty() ? "" : " ",
                           source_words(source));
    }
  }

  void write_tallies(const std::string& title, const std::vector<SiteTally>& tallies,
                     const std::string& if_good) {
    if (tallies.empty()) return;
    Sentences sentences;
    for (const SiteTally& tally : tallies) {
      if (tally.bad_passes == 0) continue;
      sentences.push_back(fmt::format("{}:{}:{}: {}", tally.position.file, tally.position.line,
                                      tally.position.column,
                                      describe_tally(tally, question_, first_.device)));
    }
    heading(title);
    paragraphs(sentences.empty() ? Sentences{if_good} : sentences);
  }

  void write_devices() {
    heading("On each device");
    const auto line = [&](const auto&... cells) {
      text_ += printable(fmt::format("  {:<20} {:>5} {:>10} {:>9} {:>7} {:>10}  {}\n", cells...));
    };
    line("device", "lanes", "idle lanes", "resident", "waves", "room used", "limit");
    for (const Explanation& each : answer_.explanations) {
      if (!each.usage) {
        text_ += printable(fmt::format("  {:<20} {}\n", each.device.name,
                                       each.refusal ? "refuses: " + each.refusal->message : "runs nothing"));
        continue;
      }
      line(
          each.device.name, each.split->subgroup_size, each.split->idle_lanes, each.usage->occupancy.groups,
          each.usage->waves, percent_words(each.usage->share()),
          limit_words(each.usage->occupancy, question_.api) + (each.usage->is_estimate ? " (estimate)" : ""));
    }
  }

  const Answer& answer_;
  const Question& question_;
  const Explanation& first_;
  Style style_;
  std::string text_;
};

}  // namespace

std::string render_answer_text(const Answer& answer, Style style) { return Writer(answer, style).write(); }

}  // namespace gridsan
