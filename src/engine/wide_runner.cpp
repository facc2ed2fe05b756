#include "engine/wide_runner.hpp"

#include <algorithm>
#include <cstring>

namespace gridsan {
namespace {

/// Each step that wide code completes earns 1.
constexpr std::int32_t cost_of_giving_up = 2;
constexpr std::int32_t most_credit = 64;
constexpr std::int32_t most_debt = 16;
constexpr std::uint32_t longest_rest = 1U << 16;

/// The worker must not answer another here: that would let it see stores that may yet be undone.
bool grant(GroupState* state, Favour favour, const ObjectView* view, std::uint64_t chunk) noexcept {
  auto& group = static_cast<Group&>(*state);
  try {
    if (favour == Favour::lease)
      return try_lease(group.launch(), group.worker(), static_cast<const Object&>(*view), chunk);

    return !group.worker().is_asked() && !group.launch().is_abandoned() && !group.is_overdue();
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

WideRunner::WideRunner(Group& group) : group_(group) {
  const CompiledKernel& kernel = group.launch().kernel();
  if (!kernel.variant.wide || group.launch().rehearsal() != nullptr) return;
  records_.resize(kernel.regions.size());
  log_ = Pages(2 * undo_log_bytes);
  group.undo_log = log_.data();
  group.ask = grant;
}

void WideRunner::run(std::uint32_t region, std::uint32_t first, std::uint32_t end) {
  const CompiledKernel& kernel = group_.launch().kernel();
  const RegionFunction scalar = kernel.regions[region];
  const WideFunction wide = records_.empty() ? nullptr : kernel.wide_regions[region];
  if (wide == nullptr) return scalar(&group_, first, end, region);

  Record& record = records_[region];
  while (record.rest == 0 && end - first >= wide_lanes) {
    const std::uint32_t reached = wide(&group_, first, end);
    record.credit =
        std::min(record.credit + static_cast<std::int32_t>((reached - first) / wide_lanes), most_credit);
    first = reached;
    if (end - first < wide_lanes) break;

    undo();
    scalar(&group_, first, first + wide_lanes, region);
    first += wide_lanes;
    if (group_.launch().is_abandoned()) return;
    record.credit -= cost_of_giving_up;
    if (record.credit >= -most_debt) continue;
    const std::uint32_t rest = std::min(2 * record.last_rest + 4, longest_rest);
    record = {.rest = rest, .last_rest = rest};
  }
  if (record.rest != 0) --record.rest;
  if (first != end) scalar(&group_, first, end, region);
}

void WideRunner::undo() {
  for (const std::byte* end = group_.undo_end; end != group_.undo_log;) {
    UndoRecord record{};
    end -= sizeof record;
    std::memcpy(&record, end, sizeof record);
    end -= record.bytes;
    std::memcpy(record.address, end, record.bytes);
  }
}

}  // namespace gridsan
