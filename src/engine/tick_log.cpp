#include "engine/tick_log.hpp"

#include <algorithm>
#include <stdexcept>

namespace gridsan {
namespace {

constexpr Tick block = 4096;

}  // namespace

Tick TickLog::take(std::uint64_t group) {
  if (next_ != block_end_ && group == group_) return next_++;

  bool follows_on = !stretches_.empty();
  if (next_ == block_end_) {
    const Tick start = source_.fetch_add(block, std::memory_order_relaxed);
    if (start + block >= Stamp::tick_limit) throw std::overflow_error("it has too many groups and barriers");
    follows_on &= start == next_;
    next_ = start;
    block_end_ = start + block;
  }
  const std::scoped_lock lock(mutex_);
  if (!follows_on || (group != group_ && !extend_stretch(group))) stretches_.push_back({next_, group});
  group_ = group;
  return next_++;
}

bool TickLog::extend_stretch(std::uint64_t group) {
  Stretch& last = stretches_.back();
  if (group != last.first_group + last.groups) return false;
  if (last.groups == 1) last.stride = next_ - last.start;
  if (next_ != last.start + last.groups * last.stride) return false;
  ++last.groups;
  return true;
}

std::optional<TickLog::Owner> TickLog::owner_of(Tick tick) const {
  const std::scoped_lock lock(mutex_);
  const auto after = std::ranges::upper_bound(stretches_, tick, {}, &Stretch::start);
  if (after == stretches_.begin()) return std::nullopt;
  const Stretch& stretch = *std::prev(after);
  return Owner{stretch.start,
               stretch.first_group + std::min((tick - stretch.start) / stretch.stride, stretch.groups - 1)};
}

}  // namespace gridsan
