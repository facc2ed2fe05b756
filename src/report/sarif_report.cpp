#include "report/sarif_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "findings/checks.hpp"
#include "report/source_files.hpp"
#include "report/text_report.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

using Json = nlohmann::ordered_json;

Json message(std::string_view text) { return {{"text", valid_utf8(text)}}; }

std::string uri_of(std::string_view path) {
  while (path.starts_with("./")) path.remove_prefix(2);
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char byte : path) {
    const bool is_plain = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
                          (byte >= '0' && byte <= '9') ||
                          std::string_view("/-._~").find(byte) != std::string_view::npos;
    uri += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

/// gridsan counts bytes, and SARIF characters.
std::uint32_t column_of(const Location& place, SourceFiles& files) {
  const std::string line = place.text.empty() ? files.line(place.file, place.line).value_or("") : place.text;
  std::uint32_t column = place.column;
  for (std::string_view before = std::string_view(line).substr(0, place.column - 1); !before.empty();) {
    const std::size_t bytes = first_character(before).bytes;
    column -= bytes - 1;
    before.remove_prefix(bytes);
  }
  return column;
}

Json write_location(const Location& place, std::string_view what, SourceFiles& files) {
  Json json;
  Json& physical = json["physicalLocation"];
  physical["artifactLocation"]["uri"] = uri_of(place.file);
  physical["region"]["startLine"] = std::max(place.line, 1U);
  if (place.line != 0 && place.column != 0) physical["region"]["startColumn"] = column_of(place, files);
  if (!what.empty()) json["message"] = message(what);
  return json;
}

/// A source that the program has built from a string has a name such as `<program 1>`.
bool is_in_file(const Location& place) { return !place.file.starts_with('<'); }

/// Code scanning shows only files, and refuses a result with no place, so the folder is the last resort.
Location place_of(const Finding& finding) {
  if (finding.location && is_in_file(*finding.location)) return *finding.location;
  const auto other = std::ranges::find_if(finding.related, is_in_file, &Related::location);
  if (other != finding.related.end()) return other->location;
  if (finding.location) return *finding.location;
  return finding.related.empty() ? Location{.file = "."} : finding.related.front().location;
}

Json write_result(const Finding& finding, SourceFiles& files) {
  const Location shown = place_of(finding);
  const bool has_moved = finding.location && shown != *finding.location;
  std::string text = finding.message;
  if (const auto& own = finding.location; has_moved)
    text += fmt::format("\nat {}:{}: {}", own->file, own->line, trim(own->text));
  for (const std::string& note : notes_of(finding)) text += "\nnote: " + note;
  if (!finding.help.empty()) text += "\nhelp: " + finding.help;
  if (!finding.reproduce.empty()) text += "\nreproduce: " + finding.reproduce;

  Json json{{"ruleId", info(finding.kind).name},
            {"ruleIndex", static_cast<unsigned>(finding.kind)},
            {"level", name_of(finding.severity)},
            {"message", message(text)},
            {"occurrenceCount", std::max<std::uint64_t>(finding.count, 1)}};
  Json place = write_location(shown, has_moved ? "" : finding.label, files);
  if (!finding.kernel.empty())
    place["logicalLocations"].push_back({{"name", valid_utf8(finding.kernel)}, {"kind", "function"}});
  json["locations"].push_back(std::move(place));
  for (const Related& other : finding.related) {
    Json& all = json["relatedLocations"];
    all.push_back(write_location(other.location, other.message, files));
    all.back()["id"] = all.size();
  }
  return json;
}

Json write_tool() {
  Json driver{{"name", "gridsan"}, {"semanticVersion", GRIDSAN_VERSION}, {"version", GRIDSAN_VERSION}};
  for (const KindInfo& kind : kind_table) {
    const Json meaning = message(meaning_of(kind.kind));
    const Json help =
        message(fmt::format("{} See findings/{}.md in gridsan's manual.", meaning_of(kind.kind), kind.name));
    driver["rules"].push_back({{"id", kind.name},
                               {"shortDescription", meaning},
                               {"fullDescription", meaning},
                               {"help", help},
                               {"defaultConfiguration", {{"level", name_of(kind.usual_severity)}}}});
  }
  return {{"driver", driver}};
}

}  // namespace

std::string render_sarif(const Report& report) {
  SourceFiles files;
  Json run{{"tool", write_tool()}, {"columnKind", "unicodeCodePoints"}, {"results", Json::array()}};
  for (const Finding& finding : report.results.findings)
    run["results"].push_back(write_result(finding, files));
  Json log{{"$schema",
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
           {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return log.dump(2) + "\n";
}

}  // namespace gridsan
