#include "engine/elements.hpp"

#include "engine/describe.hpp"
#include "engine/rehearsal.hpp"

namespace gridsan {
namespace {

Finding describe_bad_element(const Actor& actor, const Object& object, bool writes) {
  const std::size_t dimensions = actor.site.value.lanes;
  std::vector<std::int64_t> indices;
  std::vector<std::uint64_t> extents;
  std::string label;
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    const std::uint64_t index = actor.group.operands[2 * axis];
    indices.push_back(static_cast<std::int64_t>(index));
    extents.push_back(actor.group.operands[2 * axis + 1]);
    if (index < extents.back() || !label.empty()) continue;
    label = fmt::format("the index{} is {}, and the range is {}",
                        dimensions > 1 ? fmt::format(" in dimension {}", axis) : "", indices.back(),
                        extents.back());
  }
  const std::string name = name_of(object);
  Finding finding = finding_at(
      actor, Kind::out_of_bounds,
      fmt::format("{} `{}[{}]`, outside its range of {}", writes ? "write to" : "read of",
                  name.empty() ? "accessor" : name, fmt::join(indices, "]["), fmt::join(extents, " x ")));
  finding.label = label;
  finding.subject = subject_of(object, std::min<std::int64_t>(std::ranges::min(indices), 0));
  finding.identity = line_of(actor.site.position) + " " + name;
  relate_object(finding, actor.launch(), object);
  finding.notes.emplace_back(
      "a device does not check this: the access may land in another row, in a part of the buffer that this "
      "command has not asked for, or in other memory");
  finding.help = "guard the index with the range; an accessor with an offset counts from that offset";
  return finding;
}

}  // namespace

void report_bad_element(const Actor& actor, const Object& object, bool writes) {
  if (Rehearsal* const rehearsal = actor.launch().rehearsal())
    rehearsal->note(actor, {object, 0, 0, AccessKind::read}, true);
  actor.group.report({actor.site_id, Kind::out_of_bounds, 0, object.info},
                     [&] { return describe_bad_element(actor, object, writes); });
}

}  // namespace gridsan
