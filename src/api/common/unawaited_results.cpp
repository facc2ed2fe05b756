#include "api/common/unawaited_results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "api/common/host_pages.hpp"
#include "api/common/page_traps.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan {
namespace {

std::vector<Touch> rows_of(const Place& place, const Dim3& extent) {
  std::vector<Touch> rows;
  for (std::uint64_t z = 0; z < extent[2]; ++z) {
    for (std::uint64_t y = 0; y < extent[1]; ++y) {
      const std::uint64_t begin =
          place.memory->offset + place.offset + y * place.row_pitch + z * place.slice_pitch;
      rows.push_back({begin, begin + extent[0]});
    }
  }
  return rows;
}

}  // namespace

struct UnawaitedResults::Result {
  const WaitRules& rules;
  Footprint footprint;
  std::string writer;
  LazyLocation submitted;

  const std::vector<Touch>& touches() {
    if (!footprint.touches && footprint.recover) footprint.touches = footprint.recover();
    if (!footprint.touches) footprint.touches.emplace();
    return *footprint.touches;
  }

  /// The first that ends after this byte; null if none does.
  const Touch* touch_from(std::uint64_t offset) {
    const auto found = std::ranges::upper_bound(touches(), offset, {}, &Touch::end);
    return found == touches().end() ? nullptr : &*found;
  }

  void report(std::uint64_t offset, std::optional<Location> access) {
    Finding finding{.kind = Kind::data_race,
                    .severity = rules.severity,
                    .message = fmt::format(
                        "the host uses {} that {} writes, and has not waited for {}",
                        footprint.name.empty() ? "bytes" : fmt::format("bytes of `{}`", footprint.name),
                        writer, rules.awaited),
                    .location = std::move(access),
                    .label = fmt::format("the host gets to byte {} here", offset),
                    .notes = {std::string(rules.note)},
                    .help = std::string(rules.help)};
    if (const Touch* touch = touch_from(offset); touch != nullptr && footprint.locate)
      finding.relate([&] { return footprint.locate(touch->site); }, fmt::format("{} writes it here", writer));
    finding.relate(submitted, fmt::format("{} was {} here", writer, rules.submitted));
    rules.device().report(std::move(finding));
  }
};

void UnawaitedResults::add(const Footprint& footprint, const std::string& writer,
                           const LazyLocation& submitted) {
  if (footprint.writes)
    results_[footprint.storage.get()] = std::make_shared<Result>(*rules_, footprint, writer, submitted);
}

void UnawaitedResults::add(const Place& place, const Dim3& extent, const std::string& writer,
                           const LazyLocation& submitted) {
  if (!rules_->device().checks(Kind::data_race)) return;
  add({.storage = place.memory->storage, .writes = true, .touches = rows_of(place, extent)}, writer,
      submitted);
}

void UnawaitedResults::trap() {
  for (const auto& [storage, result] : results_) {
    if (!storage->is_hosts()) continue;
    const std::vector<Touch>& touches = result->touches();
    for (auto touch = touches.begin(); touch != touches.end();) {
      const std::uint64_t begin = touch->begin;
      std::uint64_t end = begin;
      for (; touch != touches.end() && touch->begin == end; ++touch) end = touch->end;
      if (end - begin >= page_size() || end == storage->size())
        set_trap({storage->data(), storage->size()}, begin, end,
                 [result](std::size_t offset, const Location& access) { result->report(offset, access); });
    }
  }
}

void UnawaitedResults::check(const Place& place, const Dim3& extent) const {
  const auto found = results_.find(place.memory->storage.get());
  if (found == results_.end()) return;
  for (const Touch& row : rows_of(place, extent)) {
    const Touch* const written = found->second->touch_from(row.begin);
    if (written == nullptr || written->begin >= row.end) continue;
    return found->second->report(std::max(row.begin, written->begin), host_caller()());
  }
}

void UnawaitedResults::clear() {
  clear_traps();
  results_.clear();
}

}  // namespace gridsan
