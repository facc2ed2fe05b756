#include "api/metal/short_launches.hpp"

#include "api/metal/call.hpp"
#include "engine/storage_shadow.hpp"
#include "runtime/device.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::metal {

void ShortLaunches::note_launch(const std::shared_ptr<Storage>& storage) {
  if (!storage->is_hosts()) return;
  const std::uint64_t half = storage->size() / 2;
  std::optional<Finding> finding = storage->note_host_read(half, storage->size() - half);
  if (!finding) return;
  std::erase_if(pending_, [](const auto& entry) { return entry.first.expired(); });
  pending_.insert_or_assign(storage, Pending{storage->shadow().kernel_written_end, std::move(*finding)});
}

void ShortLaunches::report(const std::shared_ptr<Storage>& storage) {
  if (pending_.empty()) return;
  auto entry = pending_.extract(storage);
  if (!entry || entry.mapped().written_end != storage->shadow().kernel_written_end) return;
  Finding& finding = entry.mapped().finding;
  finding.relate(host_caller(), "the host asks for its `contents` here");
  simulator().report(std::move(finding));
}

}  // namespace gridsan::metal
