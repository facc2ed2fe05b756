#include <nlohmann/json.hpp>

#include "explain/answer.hpp"
#include "explain/prose.hpp"
#include "findings/picture.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array resource_names{"groups", "threads", "shared_memory", "registers"};
constexpr std::array winner_names{"cpu", "neither", "device"};

Json write_nearest(const Question& question, const LaunchShape& shape) {
  return {{"grid", shape.threads},
          {"group_size", *shape.group_size},
          {"options", option_words(shape, question.api)},
          {"call", call_words(shape, question.api)},
          {"change", change_words(question, shape)}};
}

Json write_launch(const Question& question, const Explanation& explanation) {
  const auto& refusal = explanation.refusal;
  Json json{{"api", question.api.name},
            {"device", explanation.device.name},
            {"kernel", question.kernel.name.empty() ? Json() : Json(question.kernel.name)},
            {"call", call_words(question.shape, question.api)},
            {"valid", !refusal},
            {"refusal", refusal ? Json(refusal->message) : Json()},
            {"nearest", Json::array()},
            {"dimensions", question.shape.dimensions},
            {"grid", question.shape.threads}};
  for (const LaunchShape& other : explanation.nearest)
    json["nearest"].push_back(write_nearest(question, other));
  const auto& split = explanation.split;
  if (!split) return json;
  const Tiling tiling = tiling_of_groups(split->geometry.groups());
  json.update({{"group_size", split->geometry.group_size},
               {"threads", volume(split->geometry.threads)},
               {"groups", split->groups},
               {"short_groups", split->short_groups},
               {"threads_in_last_group", volume(split->last_group)},
               {"subgroup_size", split->subgroup_size},
               {"subgroups", split->subgroups},
               {"idle_lanes", split->idle_lanes},
               {"tile", {tiling.tile_width, tiling.tile_height}},
               {"notes", describe_split(question, explanation)}});
  return json;
}

Json write_residency(const Question& question, const Explanation& explanation) {
  if (!explanation.usage) return nullptr;
  const Usage& usage = *explanation.usage;
  const DeviceProfile& device = explanation.device;
  Json bounds = Json::array();
  for (const Occupancy::Bound& bound : usage.occupancy.bounds) {
    bounds.push_back({{"resource", resource_names.at(static_cast<std::size_t>(bound.resource))},
                      {"name", resource_words(bound.resource, question.api)},
                      {"groups", bound.groups}});
  }
  return {{"resident_groups", usage.occupancy.groups},
          {"groups_per_unit", usage.occupancy.groups / device.compute_units},
          {"limit", limit_words(usage.occupancy, question.api)},
          {"bounds", bounds},
          {"waves", usage.waves},
          {"groups_in_last_wave", usage.groups_in_last_wave},
          {"unit", device.unit.name},
          {"units", device.compute_units},
          {"units_used", usage.units},
          {"resident_threads", usage.threads},
          {"room_for_threads", usage.room},
          {"share", usage.share()},
          {"estimate", usage.is_estimate},
          {"notes", describe_residency(question, explanation)}};
}

Json write_contest(const Question& question, const Explanation& explanation) {
  if (!explanation.usage || !explanation.usage->contest) return nullptr;
  const Contest& contest = *explanation.usage->contest;
  return {{"estimate", true},
          {"alus", *explanation.device.fp32_alus},
          {"busy_alus", contest.busy_alus},
          {"device_steps", contest.device_steps},
          {"cpu_steps", contest.cpu_steps},
          {"winner", winner_names.at(static_cast<std::size_t>(contest.winner))},
          {"notes", describe_contest(question, explanation)}};
}

Json write_explanation(const Question& question, const Explanation& explanation) {
  return {{"launch", write_launch(question, explanation)},
          {"residency", write_residency(question, explanation)},
          {"against_cpu", write_contest(question, explanation)}};
}

Json write_runs(const ElementRuns& elements) {
  Json runs = Json::array();
  for (const auto [first, last] : elements.runs) runs.push_back({first, last});
  return {{"count", elements.count}, {"ranges", runs}, {"more_ranges", elements.has_more}};
}

Json write_coverage(const Coverage& array) {
  const Tiling& tiling = array.tiling;
  return {{"name", array.name},
          {"elements", array.elements},
          {"read", write_runs(array.read)},
          {"written", write_runs(array.written)},
          {"untouched", write_runs(array.untouched)},
          {"note", describe_coverage(array)},
          {"size", {tiling.width, tiling.height}},
          {"tile", {tiling.tile_width, tiling.tile_height}},
          {"tiles", array.tiles}};
}

Json write_line(const ListedLine& line) {
  const SiteTally& tally = line.tally;
  Json json{{"file", valid_utf8(tally.position.file)},
            {"line", tally.position.line},
            {"text", valid_utf8(line.text)}};
  if (!line.has_code) return json;
  json.update({{"runs", tally.passes},
               {"lanes", tally.lanes},
               {"fewest_lanes", tally.fewest_lanes},
               {"most_lanes", tally.most_lanes}});
  return json;
}

/// `bad` and `cost` name what those are for this topic; a branch has no cost.
Json write_tallies(const Answer& answer, const std::vector<SiteTally>& tallies, const std::string& bad,
                   const std::string& cost) {
  Json list = Json::array();
  for (const SiteTally& tally : tallies) {
    Json& json = list.emplace_back(Json{{"file", valid_utf8(tally.position.file)},
                                        {"line", tally.position.line},
                                        {"column", tally.position.column},
                                        {"runs", tally.passes},
                                        {bad, tally.bad_passes}});
    if (!cost.empty()) json.update({{cost, tally.cost}, {"least_" + cost, tally.least_cost}});
    if (tally.bad_passes != 0)
      json["note"] = describe_tally(tally, answer.question, answer.explanations.front().device);
  }
  return list;
}

Json write_measurement(const Answer& answer) {
  if (!answer.measurement) return nullptr;
  const Measurement& measurement = *answer.measurement;
  Json json{
      {"complete", measurement.is_complete},
      {"groups_counted", measurement.tallied_groups},
      {"notes", describe_gaps(answer.question, answer.explanations.front(), measurement)},
      {"buffers", Json::array()},
      {"lines", Json::array()},
      {"branches", write_tallies(answer, measurement.branches, "splits", "")},
      {"shared_accesses", write_tallies(answer, measurement.shared_accesses, "conflicts", "turns")},
      {"global_accesses", write_tallies(answer, measurement.global_accesses, "uncoalesced", "segments")}};
  for (const Coverage& array : measurement.arrays) json["buffers"].push_back(write_coverage(array));
  for (const ListedLine& line : measurement.lines) json["lines"].push_back(write_line(line));
  return json;
}

}  // namespace

std::string render_answer_json(const Answer& answer) {
  Json json = write_explanation(answer.question, answer.explanations.front());
  json["measured"] = write_measurement(answer);
  if (answer.explanations.size() > 1)
    for (const Explanation& each : answer.explanations)
      json["on_each_device"].push_back(write_explanation(answer.question, each));
  std::string members;
  for (const auto& [name, value] : json.items()) {
    members += (members.empty() ? "\"" : ",\n  \"") + name +
               "\": " + value.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return members;
}

}  // namespace gridsan
