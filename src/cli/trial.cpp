#include "cli/trial.hpp"

#include <concepts>
#include <stdexcept>

#include "findings/json.hpp"

namespace gridsan {
namespace {

/// Lists the fields of a trial once, for both directions.
template <typename Archive, typename SomeTrial>
void visit_fields(Archive& archive, SomeTrial& trial) {
  const auto fields = [&](auto&... each) { (archive.field(each), ...); };
  fields(trial.results.launches, trial.command, trial.refusal, trial.program_status, trial.stop_signal,
         trial.printed, trial.output_failure);
  for (auto& finding : archive.list(trial.results.findings)) fields(finding);
  for (auto& file : archive.list(trial.files)) fields(file.path, file.contents);
  for (auto& output : archive.list(trial.outputs)) fields(output.name, output.hash, output.values);
}

struct Writer {
  std::string bytes;

  void field(std::integral auto number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  void field(const std::string& text) {
    field(text.size());
    bytes += text;
  }

  void field(const Finding& finding) { field(finding_to_json(finding, JsonStrings::exact)); }

  const auto& list(const auto& items) {
    field(items.size());
    return items;
  }
};

struct Reader {
  std::string_view bytes;

  std::string_view take(std::size_t size) {
    if (size > bytes.size()) throw std::logic_error("a worker's message is cut short");
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
  }

  std::size_t size() {
    std::size_t number = 0;
    field(number);
    return number;
  }

  void field(std::integral auto& number) {
    take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
  }
  void field(std::string& text) { text = take(size()); }
  void field(Finding& finding) { finding = finding_from_json(take(size()), JsonStrings::exact).value(); }

  auto& list(auto& items) {
    items.resize(size());
    return items;
  }
};

}  // namespace

std::string encode_trials(std::span<const Trial> trials) {
  Writer writer;
  for (const Trial& trial : writer.list(trials)) visit_fields(writer, trial);
  return std::move(writer.bytes);
}

std::vector<Trial> decode_trials(std::string_view bytes) {
  Reader reader{bytes};
  std::vector<Trial> trials;
  for (Trial& trial : reader.list(trials)) visit_fields(reader, trial);
  return trials;
}

}  // namespace gridsan
