#include "engine/describe.hpp"

#include <fmt/ranges.h>

#include <cstring>

#include "profiles/occupancy.hpp"
#include "profiles/vocabulary.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr std::size_t most_listed = 4;

std::string list_words(std::span<const std::string> items) {
  if (items.size() == 1) return items.front();
  return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

Dim3 as_written(const Launch& launch, const Dim3& sides) {
  return gridsan::as_written(sides, launch.geometry().dimensions, launch.engine().api());
}

std::string size_words(const Launch& launch, const Dim3& size) {
  const Dim3 sides = as_written(launch, size);
  return fmt::format("{}", fmt::join(std::span(sides).first(launch.geometry().dimensions), " x "));
}

/// Nothing, unless it is one integer.
std::optional<std::string> integer_argument(const Launch& launch, const Parameter& parameter) {
  if (parameter.name.empty() || parameter.kind != ParameterKind::value ||
      parameter.element.scalars.size() != 1)
    return std::nullopt;
  const ScalarType type = parameter.element.scalars.front().type;
  if (type > ScalarType::u64) return std::nullopt;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &launch.arguments()[parameter.offset], size_of(type));
  const unsigned unused = 64 - 8 * size_of(type);
  const bool is_signed = static_cast<unsigned>(type) % 2 == 0;
  return is_signed ? std::to_string(static_cast<std::int64_t>(bits << unused) >> unused)
                   : std::to_string(bits);
}

std::string launch_words(const Launch& launch) {
  const Geometry& geometry = launch.geometry();
  std::vector<std::string> values;
  for (const Parameter& parameter : launch.request().signature.parameters)
    if (const auto value = integer_argument(launch, parameter); value && values.size() < 2 * most_listed)
      values.push_back(fmt::format("`{}` is {}", parameter.name, *value));
  return fmt::format("the launch has {} thread{} in {} of {}{}{}", size_words(launch, geometry.threads),
                     volume(geometry.threads) == 1 ? "" : "s", counted(volume(geometry.groups()), "group"),
                     size_words(launch, geometry.group_size), values.empty() ? "" : "; ",
                     values.empty() ? "" : list_words(values));
}

std::shared_ptr<const Picture> picture_of(const Launch& launch) {
  const Geometry& geometry = launch.geometry();
  return std::make_shared<const Picture>(
      Picture{.api = std::string(launch.engine().api().name),
              .dimensions = geometry.dimensions,
              .threads = geometry.threads,
              .group_size = geometry.group_size,
              .subgroup_size = subgroup_size_of(launch.request().signature, launch.engine().device())});
}

}  // namespace

Finding finding_at(const Launch& launch, SiteId site_id, Kind kind, std::string message) {
  const LaunchRequest& request = launch.request();
  const Site& site = launch.site(site_id);
  Finding finding{
      .kind = kind,
      .message = std::move(message),
      .location = request.locate(site.position.line != 0 ? site.position : request.signature.position),
      .notes = {launch_words(launch)},
      .kernel = request.signature.name};
  finding.picture = picture_of(launch);
  for (const SourcePosition& caller : site.callers) relate(finding, launch, caller, "called from here");
  finding.relate(request.caller, "launched here");
  return finding;
}

Finding finding_at(const Actor& actor, Kind kind, std::string message) {
  Finding finding = finding_at(actor.launch(), actor.site_id, kind, std::move(message));
  finding.thread = id_as_written(actor.group, actor.thread);
  return finding;
}

void relate(Finding& finding, const Launch& launch, const SourcePosition& position, std::string what) {
  if (position.line != 0) finding.relate([&] { return launch.request().locate(position); }, std::move(what));
}

void relate_object(Finding& finding, const Launch& launch, const Object& object) {
  const std::string words = object_words(launch, object);
  if (object.memory) {
    finding.relate(object.memory->created, words + " was allocated here");
    // The record of it may be newer than the launch's.
    if (const auto record = launch.plan().engine.memory().find(object.address))
      finding.relate(record->freed, words + " was freed here");
  }
  if (object.info != nullptr && object.info->source != ObjectInfo::Source::argument)
    relate(finding, launch, object.info->declared, words + " is declared here");
}

std::string line_of(const SourcePosition& position) {
  return fmt::format("{}:{}", position.file, position.line);
}

std::string name_of(const Object& object) {
  if (object.info != nullptr && !object.info->name.empty()) return object.info->name;
  return object.memory ? object.memory->name : "";
}

Subject subject_of(const Object& object, std::uint64_t offset) {
  Subject subject{.is_local = object.is_local(), .offset = static_cast<std::int64_t>(offset)};
  if (object.info == nullptr) return subject;
  subject.is_dynamic_shared = object.info->source == ObjectInfo::Source::dynamic_shared;
  if (object.info->source == ObjectInfo::Source::argument) subject.argument = object.info->index;
  return subject;
}

std::string object_words(const Launch& launch, const Object& object) {
  if (const std::string name = name_of(object); !name.empty()) return "`" + name + "`";
  if (object.memory && object.memory->image) return fmt::format("the {}", launch.engine().api().image);
  switch (object.space) {
    case Space::thread: return "a private variable";
    case Space::shared: return std::string(launch.engine().api().shared_memory);
    case Space::constant: return "a constant";
    default: return "a buffer";
  }
}

std::string texel_words(const ImageLayout& image, std::uint64_t offset) {
  const std::uint64_t in_slice = image.depth > 1 ? offset % image.slice_pitch : offset;
  return fmt::format("texel ({}, {}{})", in_slice % image.row_pitch / image.texel_bytes(),
                     in_slice / image.row_pitch,
                     image.depth > 1 ? fmt::format(", {}", offset / image.slice_pitch) : "");
}

std::string element_words(const Launch& launch, const Object& object, std::uint64_t offset) {
  std::string words = object_words(launch, object);
  if (object.memory && object.memory->image)
    return texel_words(*object.memory->image, offset) + " of " + words;
  const auto byte = static_cast<std::int64_t>(offset);
  const auto element = static_cast<std::int64_t>(object.info != nullptr ? object.info->element_bytes : 0);
  if (element == 0 || name_of(object).empty()) return fmt::format("byte {} of {}", byte, words);
  const bool is_scalar =
      object.info->source != ObjectInfo::Source::argument && object.size == object.info->element_bytes;
  if (is_scalar && offset < object.size) return words;
  return fmt::format("`{}[{}]`", name_of(object), byte / element - (byte % element < 0 ? 1 : 0));
}

ThreadId thread_id(const Launch& launch, std::uint64_t group, std::uint32_t thread) {
  const Dim3 id = position_in(launch.geometry().groups(), group);
  return {id, position_in(launch.geometry().shape_of(id), is_copier(thread) ? 0 : thread)};
}

ThreadId id_as_written(const Group& group, std::uint32_t thread) {
  const ThreadId id = thread_id(group.launch(), group.index(), thread);
  return {as_written(group.launch(), id.group), as_written(group.launch(), id.local)};
}

std::string position_words(const Launch& launch, const Dim3& position) {
  const Dim3 all = as_written(launch, position);
  const std::span sides = std::span(all).first(launch.geometry().dimensions);
  return sides.size() == 1 ? std::to_string(sides.front()) : fmt::format("({})", fmt::join(sides, ", "));
}

std::string threads_words(std::span<const std::uint32_t> threads) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, end = 0; first < threads.size(); first = end) {
    if (runs.size() == most_listed) {
      runs.push_back(fmt::format("{} more", threads.size() - first));
      break;
    }
    for (end = first + 1; end < threads.size() && threads[end] == threads[end - 1] + 1;) ++end;
    runs.push_back(end == first + 1 ? std::to_string(threads[first])
                                    : fmt::format("{} to {}", threads[first], threads[end - 1]));
  }
  return (threads.size() == 1 ? "thread " : "threads ") + list_words(runs);
}

}  // namespace gridsan
