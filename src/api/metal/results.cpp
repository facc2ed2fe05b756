#include "api/metal/results.hpp"

#include <algorithm>

#include "api/metal/call.hpp"
#include "api/metal/shared_pages.hpp"
#include "runtime/device.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::metal {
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
  Footprint footprint;
  std::string writer;
  LazyLocation encoded;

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

  Finding describe(std::uint64_t offset) {
    Finding finding{
        .kind = Kind::data_race,
        .message = fmt::format(
            "the host uses {} that {} writes, and has not waited for its command buffer",
            footprint.name.empty() ? "bytes" : fmt::format("bytes of `{}`", footprint.name), writer),
        .label = fmt::format("the host gets to byte {} here", offset),
        .notes = {"`commit` only hands the work to the GPU, which may not even have started when the call "
                  "returns"},
        .help =
            "call `waitUntilCompleted` first, or use the results in a handler given to "
            "`addCompletedHandler:`"};
    if (const Touch* touch = touch_from(offset); touch != nullptr && footprint.locate)
      finding.relate([&] { return footprint.locate(touch->site); }, fmt::format("{} writes it here", writer));
    finding.relate(encoded, fmt::format("{} was encoded here", writer));
    return finding;
  }
};

void UnawaitedResults::add(const Footprint& footprint, const std::string& writer,
                           const LazyLocation& encoded) {
  if (footprint.writes)
    results_[footprint.storage.get()] = std::make_shared<Result>(footprint, writer, encoded);
}

void UnawaitedResults::add(const Place& place, const Dim3& extent, const std::string& writer,
                           const LazyLocation& encoded) {
  if (!simulator().checks(Kind::data_race)) return;
  add({.storage = place.memory->storage, .writes = true, .touches = rows_of(place, extent)}, writer, encoded);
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
                 [result](std::size_t offset) { return result->describe(offset); });
    }
  }
}

void UnawaitedResults::check(const Place& place, const Dim3& extent) const {
  const auto found = results_.find(place.memory->storage.get());
  if (found == results_.end()) return;
  for (const Touch& row : rows_of(place, extent)) {
    const Touch* const written = found->second->touch_from(row.begin);
    if (written == nullptr || written->begin >= row.end) continue;
    Finding finding = found->second->describe(std::max(row.begin, written->begin));
    finding.location = host_caller()();
    return simulator().report(std::move(finding));
  }
}

void UnawaitedResults::clear() {
  clear_traps();
  results_.clear();
}

}  // namespace gridsan::metal
