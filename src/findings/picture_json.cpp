#include "findings/picture_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace gridsan {
namespace {

using Json = nlohmann::ordered_json;
using Role = Picture::Stand::Role;

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::array<std::string_view, 3> role_names{"here", "elsewhere", "gone"};
/// Far more than any device has, and few enough to draw.
constexpr std::uint64_t most_group_threads = 1 << 14;

/// A digit for each four threads, the first digit and its lowest bit first.
std::string write_threads(const ThreadSet& threads) {
  std::string text;
  for (std::size_t first = 0; first < threads.size(); first += 4) {
    unsigned digit = 0;
    for (unsigned bit = 0; bit < 4 && first + bit < threads.size(); ++bit)
      if (threads[first + bit]) digit |= 1U << bit;
    text += hex_digits[digit];
  }
  return text;
}

ThreadSet read_threads(const std::string& text) {
  ThreadSet threads;
  for (const char letter : text)
    for (unsigned bit = 0; bit < 4; ++bit) threads.push_back((hex_digits.find(letter) >> bit & 1U) != 0);
  return threads;
}

/// A tile is `[first group, hits, threads]`. It leaves out its threads if they are those of the tile before.
Json write_faults(const FaultMap& faults) {
  Json tiles = Json::array();
  const ThreadSet* before = nullptr;
  for (const FaultMap::Tile& tile : faults.tiles()) {
    if (tile.hits == 0) continue;
    Json& entry = tiles.emplace_back(Json::array({tile.first_group, tile.hits}));
    if (before == nullptr || *before != tile.threads) entry.push_back(write_threads(tile.threads));
    before = &tile.threads;
  }
  return {{"tile", {faults.tiling().tile_width, faults.tiling().tile_height}}, {"tiles", tiles}};
}

/// Nothing if the launch is empty, or too large to be one.
std::optional<std::array<std::uint64_t, 3>> groups_of(const Picture& picture) {
  std::array<std::uint64_t, 3> groups{};
  std::uint64_t threads = 1;
  std::uint64_t group_threads = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t side = picture.group_size.at(axis);
    if (side == 0 || side > most_group_threads) return std::nullopt;
    if (__builtin_mul_overflow(threads, picture.threads.at(axis), &threads)) return std::nullopt;
    group_threads *= side;
    groups.at(axis) = divide_rounding_up(picture.threads.at(axis), side);
  }
  return threads != 0 && group_threads <= most_group_threads ? std::optional(groups) : std::nullopt;
}

FaultMap read_faults(const Json& json, const std::array<std::uint64_t, 3>& groups) {
  FaultMap faults(groups);
  ThreadSet threads;
  for (const Json& tile : json.at("tiles")) {
    if (tile.size() > 2) threads = read_threads(tile.at(2));
    const std::uint64_t group = tile.at(0);
    if (group >= groups[0] * groups[1] * groups[2]) continue;
    if (ThreadSet* const kept = faults.add(group, tile.at(1))) *kept = threads;
  }
  return faults;
}

Json write_stand(const Picture::Stand& stand) {
  return {{"role", role_names.at(static_cast<std::size_t>(stand.role))},
          {"what", stand.what},
          {"line", stand.location.line},
          {"text", stand.location.text},
          {"threads", write_threads(stand.threads)}};
}

Location read_line(const Json& json) { return {.line = json.at("line"), .text = json.at("text")}; }

Picture::Stand read_stand(const Json& json) {
  const auto* const role = std::ranges::find(role_names, json.at("role").get<std::string>());
  return {.role = role != role_names.end() ? static_cast<Role>(role - role_names.begin()) : Role::elsewhere,
          .what = json.at("what"),
          .location = read_line(json),
          .threads = read_threads(json.at("threads"))};
}

Json write_side(const Picture::Side& side) {
  return {{"group", side.thread.group}, {"local", side.thread.local}, {"who", side.who},
          {"what", side.what},          {"line", side.location.line}, {"text", side.location.text}};
}

Picture::Side read_side(const Json& json) {
  return {.thread = {.group = json.at("group"), .local = json.at("local")},
          .who = json.at("who"),
          .what = json.at("what"),
          .location = read_line(json)};
}

}  // namespace

Json write_picture(const Picture& picture) {
  Json json{{"api", picture.api},
            {"dimensions", picture.dimensions},
            {"threads", picture.threads},
            {"group_size", picture.group_size},
            {"subgroup_size", picture.subgroup_size},
            {"faults", write_faults(picture.faults)}};
  for (const Picture::Stand& stand : picture.stands) json["stands"].push_back(write_stand(stand));
  if (const auto& race = picture.race) {
    json["race"] = {{"element", race->element},
                    {"sides", Json::array({write_side(race->sides[0]), write_side(race->sides[1])})}};
  }
  if (const auto& extent = picture.extent) {
    json["extent"] = {{"name", extent->name},
                      {"elements", extent->elements},
                      {"index", extent->index},
                      {"unwritten", extent->is_unwritten_from_there}};
  }
  return json;
}

std::shared_ptr<const Picture> read_picture(const Json& json) {
  Picture picture{.api = json.at("api"),
                  .dimensions = json.at("dimensions"),
                  .threads = json.at("threads"),
                  .group_size = json.at("group_size"),
                  .subgroup_size = json.at("subgroup_size")};
  const auto groups = groups_of(picture);
  if (!groups || picture.subgroup_size == 0 || picture.subgroup_size > most_group_threads) return nullptr;
  picture.faults = read_faults(json.at("faults"), *groups);
  if (const auto stands = json.find("stands"); stands != json.end())
    for (const Json& stand : *stands) picture.stands.push_back(read_stand(stand));
  if (const auto race = json.find("race"); race != json.end()) {
    picture.race = {.element = race->at("element"),
                    .sides = {read_side(race->at("sides").at(0)), read_side(race->at("sides").at(1))}};
  }
  if (const auto extent = json.find("extent"); extent != json.end()) {
    picture.extent = {.name = extent->at("name"),
                      .elements = extent->at("elements"),
                      .index = extent->at("index"),
                      .is_unwritten_from_there = extent->at("unwritten")};
  }
  return std::make_shared<const Picture>(std::move(picture));
}

}  // namespace gridsan
