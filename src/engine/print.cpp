#include "engine/print.hpp"

#include <algorithm>

#include "engine/describe.hpp"
#include "engine/memory_access.hpp"
#include "engine/printf_format.hpp"

namespace gridsan {
namespace {

std::optional<std::string> read_string(const Actor& actor, std::uint64_t address) {
  const Object& object = actor.group.look_up(address);
  const std::uint64_t offset = address - object.address;
  if (!admit(actor, {object, offset, 1, AccessKind::read}, 1)) return std::nullopt;
  const char* const start = reinterpret_cast<const char*>(object.data + actor.thread * object.thread_stride);
  const char* const end = std::find(start + offset, start + object.size, '\0');
  if (!admit(actor, {object, static_cast<std::uint64_t>(end - start), 1, AccessKind::read}, 1))
    return std::nullopt;
  return std::string(start + offset, end);
}

bool write_to_stream(const Actor& actor) {
  Group& group = actor.group;
  const std::uint64_t stream = group.operands[0];
  const auto item = static_cast<StreamItem>(group.operands[1]);
  const std::uint64_t bits = group.operands[2];
  const std::optional<std::string> text = item == StreamItem::text ? read_string(actor, bits) : "";
  if (!text) return false;
  const Streams::Value value{bits, actor.site.arguments.back().lane_bytes, *text};
  actor.launch().print(group.worker(), group.index(),
                       group.streams().put({actor.thread, stream}, item, value));
  return true;
}

}  // namespace

void close_streams(Group& group) {
  if (!group.streams().is_unused())
    group.launch().print(group.worker(), group.index(), group.streams().close());
}

bool print(const Actor& actor, std::uint64_t format_address) {
  const std::optional<std::string> format = read_string(actor, format_address);
  if (!format) return false;
  if (*format == stream_format && actor.site.arguments.size() == 3) return write_to_stream(actor);
  std::vector<PrintfArgument> arguments;
  std::span<const std::uint64_t> lanes = actor.group.operands;
  for (const ValueShape& shape : actor.site.arguments) {
    arguments.push_back(
        {static_cast<PrintfArgument::Type>(shape.type), shape.lane_bytes, lanes.first(shape.lanes)});
    lanes = lanes.subspan(shape.lanes);
  }

  const PrintfResult result =
      format_printf(*format, arguments, [&](std::uint64_t address) { return read_string(actor, address); });
  actor.launch().print(actor.group.worker(), actor.group.index(), result.text);
  if (result.problem.empty()) return true;
  actor.group.report({actor.site_id, Kind::api_misuse}, [&] {
    Finding finding = finding_at(actor, Kind::api_misuse, "printf: " + result.problem);
    finding.notes.emplace_back("what a device prints for this is undefined");
    return finding;
  });
  return false;
}

}  // namespace gridsan
