#include "report/json_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "findings/json.hpp"
#include "support/input_error.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema = 1;
/// For each Outcome.
constexpr std::string_view outcome_letters = "-PWUF";
/// Far more than a report has, and far less than would overflow the stack.
constexpr int deepest_nesting = 64;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(valid_utf8(text)); }

std::string text_of(const Json& text) { return text.is_null() ? "" : text.get<std::string>(); }

Json write_texts(const std::vector<std::string>& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.push_back(valid_utf8(text));
  return list;
}

std::string write_outcomes(const std::vector<Outcome>& outcomes) {
  std::string letters;
  for (const Outcome outcome : outcomes) letters += outcome_letters[static_cast<std::size_t>(outcome)];
  return letters;
}

std::vector<Outcome> read_outcomes(const Json& letters, std::size_t points) {
  std::vector<Outcome> outcomes;
  for (const char letter : letters.get_ref<const std::string&>()) {
    if (outcome_letters.find(letter) == std::string_view::npos)
      throw std::runtime_error("an outcome is unknown");
    outcomes.push_back(static_cast<Outcome>(outcome_letters.find(letter)));
  }
  if (outcomes.size() != points) throw std::runtime_error("the outcomes do not match the sweep");
  return outcomes;
}

std::string write(const Finding& finding) { return finding_to_json(finding, JsonStrings::readable); }

std::vector<Finding> read_findings(const Json& list) {
  std::vector<Finding> findings;
  for (const Json& json : list.get_ref<const Json::array_t&>()) {
    std::optional<Finding> finding = finding_from_json(json.dump(), JsonStrings::readable);
    if (!finding) throw std::runtime_error(fmt::format("finding {} is damaged", findings.size() + 1));
    findings.push_back(std::move(*finding));
  }
  return findings;
}

std::string write(const SweepReport& sweep) {
  Json json{{"pattern", sweep.pattern},
            {"smallest", sweep.smallest.empty() ? Json() : Json(sweep.smallest)},
            {"reproduce", text_or_null(sweep.reproduce)},
            {"command", valid_utf8(sweep.command)},
            {"shard", {{"number", sweep.shard.number}, {"count", sweep.shard.count}}}};
  for (std::size_t outcome = 0; outcome < outcome_names.size(); ++outcome)
    json["counts"][std::string(outcome_names.at(outcome))] =
        std::ranges::count(sweep.outcomes, static_cast<Outcome>(outcome));
  for (const SweepAxis& axis : sweep.axes)
    json["axes"].push_back({{"name", axis.name}, {"values", axis.values}});
  json["outcomes"] = write_outcomes(sweep.outcomes);
  return json.dump();
}

SweepReport read_sweep(const Json& json) {
  SweepReport sweep{.shard = {.number = json.at("shard").at("number"), .count = json.at("shard").at("count")},
                    .command = json.at("command"),
                    .pattern = json.at("pattern"),
                    .reproduce = text_of(json.at("reproduce"))};
  if (!json.at("smallest").is_null()) json.at("smallest").get_to(sweep.smallest);
  for (const Json& axis : json.at("axes")) {
    sweep.axes.push_back(
        {.name = axis.at("name"), .values = axis.at("values").get<std::vector<std::int64_t>>()});
    if (count_points(sweep.axes) == 0 || count_points(sweep.axes) > most_sweep_points)
      throw std::runtime_error("the sweep has no values, or too many");
  }
  sweep.outcomes = read_outcomes(json.at("outcomes"), count_points(sweep.axes));
  return sweep;
}

std::string write(const DeviceRow& row) {
  Json json{{"device", valid_utf8(row.device)},
            {"subgroup_size", row.subgroup_size},
            {"verdict", device_verdict_names.at(static_cast<std::size_t>(row.verdict))},
            {"why", text_or_null(row.why)}};
  if (!row.outcomes.empty()) {
    json["point"] = row.point;
    json["pattern"] = row.pattern;
    json["outcomes"] = write_outcomes(row.outcomes);
  }
  return json.dump();
}

DeviceRow read_row(const Json& json, const std::optional<SweepReport>& sweep) {
  const auto* const verdict = std::ranges::find(device_verdict_names, json.at("verdict").get<std::string>());
  if (verdict == device_verdict_names.end()) throw std::runtime_error("a device's verdict is unknown");
  DeviceRow row{.device = json.at("device"),
                .subgroup_size = json.at("subgroup_size"),
                .verdict = static_cast<DeviceVerdict>(verdict - device_verdict_names.begin()),
                .why = text_of(json.at("why"))};
  if (sweep) {
    json.at("point").get_to(row.point);
    row.outcomes = read_outcomes(json.at("outcomes"), sweep->outcomes.size());
  }
  return row;
}

std::string write(const KernelVerdict& kernel) {
  return Json{{"name", valid_utf8(kernel.name)},    {"file", valid_utf8(kernel.file)},
              {"barriers", kernel.barriers},        {"barrier_count", kernel.barrier_count},
              {"needs", write_texts(kernel.needs)}, {"seconds", kernel.seconds}}
      .dump();
}

KernelVerdict read_kernel(const Json& json) {
  return {.name = json.at("name"),
          .file = json.at("file"),
          .barriers = json.at("barriers"),
          .barrier_count = json.at("barrier_count"),
          .needs = json.at("needs").get<std::vector<std::string>>(),
          .seconds = json.at("seconds")};
}

/// One item to a line.
template <typename Item>
std::string write_list(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "\n    " : ",\n    ") + write(item);
  return fmt::format("[{}{}]", text, text.empty() ? "" : "\n  ");
}

Report read_report(const Json& json) {
  if (!json.is_object() || !json.contains("schema")) throw std::runtime_error("it has no `schema`");
  if (json.at("schema") != schema) throw std::runtime_error(fmt::format("its schema is not {}", schema));
  const auto list = [&](const char* name) { return json.value(name, Json::array()); };
  Report report{.results = {.findings = read_findings(json.at("findings")),
                            .launches = json.at("summary").at("launches")},
                .suppressed = read_findings(list("suppressed")),
                .unused_suppressions = list("unused_suppressions").get<std::vector<std::string>>(),
                .program_status = json.value("program_status", 0)};
  if (json.contains("sweep")) report.sweep = read_sweep(json.at("sweep"));
  for (const Json& row : list("devices")) report.devices.push_back(read_row(row, report.sweep));
  for (const Json& kernel : list("kernels")) report.kernels.push_back(read_kernel(kernel));
  return report;
}

}  // namespace

std::string render_json(const Report& report, std::string_view more_members) {
  std::vector<std::string> members;
  const auto add = [&](std::string_view name, const auto& value) {
    members.push_back(fmt::format(R"("{}": {})", name, value));
  };
  add("schema", schema);
  add("findings", write_list(report.results.findings));
  if (!report.suppressed.empty()) add("suppressed", write_list(report.suppressed));
  if (!report.unused_suppressions.empty())
    add("unused_suppressions", write_texts(report.unused_suppressions).dump());
  if (report.sweep) add("sweep", write(*report.sweep));
  if (!report.devices.empty()) add("devices", write_list(report.devices));
  if (!report.kernels.empty()) add("kernels", write_list(report.kernels));
  if (report.program_status != 0) add("program_status", report.program_status);
  if (!more_members.empty()) members.emplace_back(more_members);
  add("summary",
      fmt::format(
          R"({{"errors": {}, "warnings": {}, "launches": {}{}}})", report.results.count(Severity::error),
          report.results.count(Severity::warning), report.results.launches,
          report.suppressed.empty() ? "" : fmt::format(R"(, "suppressed": {})", report.suppressed.size())));
  return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

Report parse_json_report(std::string_view text, const std::string& path) {
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > deepest_nesting) throw std::runtime_error("it is nested too deeply");
    return true;
  };
  try {
    return read_report(Json::parse(text, limit_depth));
  } catch (const std::exception& error) {
    // The library starts each message with its own name for the error.
    std::string_view why = error.what();
    if (why.starts_with('[')) why.remove_prefix(why.find(' ') + 1);
    throw InputError(fmt::format("`{}` is no report of gridsan's --json: {}", path, why));
  }
}

}  // namespace gridsan
