#include "engine/group_copies.hpp"

#include <algorithm>

#include "engine/describe_progress.hpp"
#include "engine/memory_access.hpp"

namespace gridsan {
namespace {

constexpr std::uint32_t copiers = (1U << Stamp::thread_bits) - max_group_threads;

}  // namespace

void GroupCopies::reset() {
  under_way_.clear();
  started_ = 0;
}

void GroupCopies::note_call(const Actor& actor, const Object& to, const Object& from) {
  const auto& operands = group_.operands;
  calls_.resize(group_.size());
  calls_[actor.thread] = {actor.site_id,
                          {&to, operands[0], operands[3]},
                          {&from, operands[1], operands[4]},
                          operands[2],
                          operands[5]};
}

void GroupCopies::begin(SiteId site, std::span<const std::uint32_t> threads) {
  Copy copy{calls_[threads.front()], static_cast<std::uint32_t>(max_group_threads + started_++ % copiers)};
  Request& request = copy.request;
  const auto odd =
      std::ranges::find_if(threads, [&](std::uint32_t thread) { return calls_[thread] != request; });
  if (odd != threads.end()) report_unequal_operands({group_, *odd, site}, threads.front());
  if (request.event == 0) request.event = started_;
  for (const std::uint32_t thread : threads) group_.mailboxes[thread].value = request.event;

  const Actor actor{group_, copy.copier, site};
  const ValueShape element = actor.site.value;
  for (std::uint64_t index = 0; index < request.count; ++index) {
    const std::uint64_t from = request.from.offset + index * request.from.stride * element.bytes();
    const std::uint64_t to = request.to.offset + index * request.to.stride * element.bytes();
    const bool can_read =
        admit(actor, {*request.from.object, from, element.bytes(), AccessKind::read}, element.bytes());
    // The count may be enormous, so the copy ends where it leaves its target.
    if (!admit(actor, {*request.to.object, to, element.bytes(), AccessKind::write}, element.bytes()))
      request.count = index;
    if (index % 4096 == 4095) group_.check_time(threads.front(), site);
    if (index == request.count || group_.launch().is_abandoned()) break;
    if (can_read)
      read_value(actor, *request.from.object, from, element);
    else
      clear_value(group_.value, element);
    write_value(actor, *request.to.object, to, element);
  }
  under_way_.push_back(copy);
}

void GroupCopies::await(SiteId site, std::span<const std::uint32_t> threads) {
  const std::uint64_t event = group_.mailboxes[threads.front()].value;
  const auto odd = std::ranges::find_if(
      threads, [&](std::uint32_t thread) { return group_.mailboxes[thread].value != event; });
  if (odd != threads.end()) report_unequal_operands({group_, *odd, site}, threads.front());
  std::erase_if(under_way_, [&](const Copy& copy) {
    if (copy.request.event == event) group_.ordering().await_copy(copy.copier);
    return copy.request.event == event;
  });
}

void GroupCopies::stamp_again(const Copy& copy) {
  const Actor actor{group_, copy.copier, copy.request.site};
  const std::uint32_t bytes = actor.site.value.bytes();
  for (const auto& [side, kind] :
       {std::pair(copy.request.from, AccessKind::read), std::pair(copy.request.to, AccessKind::write)}) {
    const Object& object = *side.object;
    for (std::uint64_t index = 0; index < copy.request.count && object.stamps.writes != nullptr; ++index) {
      const std::uint64_t offset = side.offset + index * side.stride * bytes;
      if (offset > object.size || bytes > object.size - offset) break;
      const ChunkGuard guard(group_.launch(), group_.worker(), object, offset, bytes);
      check_races(actor, {object, offset, bytes, kind});
    }
  }
}

void GroupCopies::carry_past_barrier() {
  for (const Copy& copy : under_way_) stamp_again(copy);
}

void GroupCopies::check_all_awaited() {
  for (const Copy& copy : under_way_) report_copy_not_awaited({group_, copy.copier, copy.request.site});
}

}  // namespace gridsan
