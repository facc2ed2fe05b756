#include "page/page_data.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "findings/json.hpp"
#include "profiles/api.hpp"
#include "report/source_files.hpp"
#include "report/sweep_pattern.hpp"
#include "support/tiling.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::uint32_t context_lines = 2;
constexpr std::size_t longest_line = 400;
constexpr std::uint64_t most_sweep_cells = 4096;
constexpr std::uint64_t most_sweep_rows = 32;
constexpr std::uint64_t most_device_cells = 128;

/// Adds the place's line to `sources`, and its neighbours if the file on disk is the one that was built.
void add_source(Json& sources, const Location& place, SourceFiles& files) {
  if (place.line == 0) return;
  const auto add = [&](std::uint32_t line, const std::string& text) {
    sources[valid_utf8(place.file)][std::to_string(line)] = valid_utf8(text.substr(0, longest_line));
  };
  if (!place.text.empty()) add(place.line, place.text);
  const std::optional<std::string> on_disk = files.line(place.file, place.line);
  if (!on_disk || (!place.text.empty() && *on_disk != place.text)) return;
  const std::uint32_t first = place.line - std::min(place.line - 1, context_lines);
  for (std::uint32_t line = first; line <= place.line + context_lines; ++line)
    if (const std::optional<std::string> text = files.line(place.file, line)) add(line, *text);
}

Json write_finding(Finding finding, SourceFiles& files) {
  // A sweep may have hit it at millions of points.
  Json ranges = Json::object();
  for (auto* lists : {&finding.values, &finding.sweep})
    for (const auto& [name, values] : std::exchange(*lists, {})) ranges[name] = render_values(values);
  Json json = Json::parse(finding_to_json(finding, JsonStrings::readable));
  json["ranges"] = ranges;
  Json& sources = json["sources"] = Json::object();
  if (finding.location) add_source(sources, *finding.location, files);
  for (const Related& other : finding.related) add_source(sources, other.location, files);
  return json;
}

/// For each tile, a number with a bit for each Outcome that is in it.
std::vector<unsigned> fold_outcomes(const std::vector<Outcome>& outcomes, const Tiling& tiling) {
  std::vector<unsigned> tiles(tiling.tiles());
  for (std::size_t point = 0; point < outcomes.size(); ++point)
    tiles.at(tiling.tile_of(point)) |= 1U << static_cast<unsigned>(outcomes[point]);
  return tiles;
}

/// The last name runs along the rows, and the others down them.
Json write_sweep(const SweepReport& sweep) {
  const SweepAxis& along = sweep.axes.back();
  const std::span down = std::span(sweep.axes).first(sweep.axes.size() - 1);
  Tiling tiling{.width = along.values.size(), .height = count_points(down)};
  tiling.tile_height = divide_rounding_up(tiling.height, most_sweep_rows);
  tiling.tile_width = divide_rounding_up(tiling.width, most_sweep_cells / tiling.rows());

  Json columns = Json::array();
  for (std::uint64_t first = 0; first < tiling.width; first += tiling.tile_width)
    columns.push_back(
        {along.values[first], along.values[std::min(first + tiling.tile_width, tiling.width) - 1]});
  Json rows = Json::array();
  for (std::uint64_t first = 0; first < tiling.height; first += tiling.tile_height) {
    const std::uint64_t last = std::min(first + tiling.tile_height, tiling.height) - 1;
    rows.push_back(describe(point_at(down, first)) +
                   (last == first ? "" : " to " + describe(point_at(down, last))));
  }
  Json counts = Json::array();
  for (std::size_t outcome = 0; outcome < outcome_names.size(); ++outcome)
    counts.push_back(std::ranges::count(sweep.outcomes, static_cast<Outcome>(outcome)));
  return {{"name", along.name},
          {"columns", columns},
          {"rows", rows},
          {"cells", fold_outcomes(sweep.outcomes, tiling)},
          {"counts", counts},
          {"smallest", describe(sweep.smallest)},
          {"pattern", sweep.pattern},
          {"reproduce", sweep.reproduce}};
}

Json write_device(const DeviceRow& row) {
  Json json{{"device", row.device},
            {"lanes", row.subgroup_size},
            {"verdict", device_verdict_names.at(static_cast<std::size_t>(row.verdict))},
            {"why", row.why},
            {"pattern", row.pattern}};
  if (const std::uint64_t points = row.outcomes.size(); points > 1)
    json["cells"] =
        fold_outcomes(row.outcomes, {points, 1, divide_rounding_up(points, most_device_cells), 1});
  return json;
}

Json write_words() {
  Json words;
  for (const ApiRules* api : all_apis) {
    words[std::string(api->name)] = {{"thread", api->thread},
                                     {"subgroup", api->subgroup},
                                     {"group", api->group},
                                     {"shared", api->shared_memory},
                                     {"reverses_axes", api->reverses_axes}};
  }
  return words;
}

}  // namespace

std::string page_data(const Report& report, std::string_view explanation) {
  const Results& results = report.results;
  Json json{{"errors", results.count(Severity::error)},
            {"warnings", results.count(Severity::warning)},
            {"launches", results.launches},
            {"suppressed", report.suppressed.size()},
            {"all_checked", results.is_all_checked()},
            {"words", write_words()},
            {"outcomes", outcome_names},
            {"findings", Json::array()},
            {"devices", Json::array()},
            {"kernels", Json::array()}};
  SourceFiles files;
  for (const Finding& finding : results.findings) json["findings"].push_back(write_finding(finding, files));
  for (const DeviceRow& row : report.devices) json["devices"].push_back(write_device(row));
  for (const KernelVerdict& kernel : report.kernels) {
    json["kernels"].push_back({{"name", kernel.name},
                               {"file", kernel.file},
                               {"barriers", kernel.barriers},
                               {"barrier_count", kernel.barrier_count},
                               {"needs", kernel.needs}});
  }
  if (report.sweep && !report.sweep->axes.empty()) json["sweep"] = write_sweep(*report.sweep);
  if (!explanation.empty()) json["explanation"] = Json::parse("{" + std::string(explanation) + "}");
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace gridsan
