#include "findings/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "findings/checks.hpp"
#include "findings/picture_json.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

using Json = nlohmann::ordered_json;

std::string bytes_to_characters(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

std::string characters_to_bytes(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const Character next = first_character(text);
    bytes += static_cast<char>(next.code);
    text.remove_prefix(next.bytes);
  }
  return bytes;
}

void recode_strings(Json& value, std::string (*recode)(std::string_view)) {
  if (value.is_string()) value = recode(value.get_ref<const std::string&>());
  if (!value.is_structured()) return;
  for (Json& member : value) recode_strings(member, recode);
}

Json write_location(const Location& place) {
  return {{"file", place.file}, {"line", place.line}, {"column", place.column}, {"text", place.text}};
}

Location read_location(const Json& place) {
  return {.file = place.at("file"),
          .line = place.at("line"),
          .column = place.at("column"),
          .text = place.at("text")};
}

Json write_optional(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string read_optional(const Json& text) { return text.is_null() ? "" : text.get<std::string>(); }

Json write_finding(const Finding& finding) {
  Json json;
  json["kind"] = info(finding.kind).name;
  json["severity"] = name_of(finding.severity);
  json["message"] = finding.message;
  json["kernel"] = write_optional(finding.kernel);
  json["count"] = finding.count;
  json["location"] = finding.location ? write_location(*finding.location) : Json();
  json["label"] = write_optional(finding.label);
  json["related"] = Json::array();
  for (const Related& other : finding.related)
    json["related"].emplace_back(write_location(other.location))["message"] = other.message;
  json["thread"] =
      finding.thread ? Json{{"group", finding.thread->group}, {"local", finding.thread->local}} : Json();
  json["notes"] = finding.notes;
  json["help"] = write_optional(finding.help);
  json["identity"] = write_optional(finding.identity);
  json["values"] = finding.values;
  json["sweep"] = finding.sweep;
  json["point"] = finding.point;
  json["devices"] = finding.devices;
  json["reproduce"] = write_optional(finding.reproduce);
  if (finding.picture) json["picture"] = write_picture(*finding.picture);
  return json;
}

std::optional<Finding> read_finding(const Json& json) {
  const std::optional<Kind> kind = kind_named(json.at("kind").get<std::string>());
  const auto* const severity = std::ranges::find(severity_names, json.at("severity").get<std::string>());
  if (!kind || severity == severity_names.end()) return std::nullopt;

  Finding finding{.kind = *kind,
                  .severity = static_cast<Severity>(severity - severity_names.begin()),
                  .message = json.at("message"),
                  .label = read_optional(json.at("label")),
                  .help = read_optional(json.at("help")),
                  .kernel = read_optional(json.at("kernel")),
                  .count = json.at("count"),
                  .identity = read_optional(json.at("identity")),
                  .reproduce = read_optional(json.at("reproduce"))};
  json.at("notes").get_to(finding.notes);
  json.at("values").get_to(finding.values);
  json.at("sweep").get_to(finding.sweep);
  json.at("point").get_to(finding.point);
  json.at("devices").get_to(finding.devices);
  if (const Json& place = json.at("location"); !place.is_null()) finding.location = read_location(place);
  for (const Json& other : json.at("related"))
    finding.related.push_back({.location = read_location(other), .message = other.at("message")});
  if (const Json& thread = json.at("thread"); !thread.is_null())
    finding.thread = ThreadId{.group = thread.at("group"), .local = thread.at("local")};
  if (json.contains("picture")) finding.picture = read_picture(json.at("picture"));
  return finding;
}

}  // namespace

std::string finding_to_json(const Finding& finding, JsonStrings strings) {
  Json json = write_finding(finding);
  recode_strings(json, strings == JsonStrings::exact ? bytes_to_characters : valid_utf8);
  return json.dump();
}

std::optional<Finding> finding_from_json(std::string_view text, JsonStrings strings) {
  try {
    Json json = Json::parse(text);
    if (strings == JsonStrings::exact) recode_strings(json, characters_to_bytes);
    return read_finding(json);
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace gridsan
