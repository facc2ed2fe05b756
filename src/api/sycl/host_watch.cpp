#include "api/sycl/host_watch.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <map>
#include <span>

#include "api/common/host_pages.hpp"
#include "api/sycl/storage.hpp"

namespace sycl::detail {
namespace {

using gridsan::Finding;
using gridsan::Touch;

struct Watch {
  std::uint64_t size = 0;
  WatchedCommand command;
  gridsan::Footprint footprint;  ///< Of a command; its offsets count from the watch's start.
  Memory buffer;                 ///< Of host data.
  bool is_known_to_differ = false;
};

enum class Reason : std::uint8_t { command_reads, command_writes, host_data };
using Key = std::pair<std::uint64_t, Reason>;  ///< The first is where it starts.
using Watches = std::map<Key, Watch>;

/// Changes whenever the watches do, and is 0 while there are none.
std::atomic<std::uint64_t> version = 0;
std::uint64_t changes = 0;  ///< Under the lock of the watches.

template <class Change>
void change_watches(const Change& change) {
  const auto watches = lock_global<Watches>();
  change(*watches);
  version = watches->empty() ? 0 : ++changes;
}

void add(const void* start, Reason reason, Watch watch) {
  change_watches([&](Watches& watches) { watches[{address_of(start), reason}] = std::move(watch); });
}

/// Whether an access may be under watch. It takes no lock while the watches stay as they are.
bool may_be_watched(std::uint64_t address, std::uint64_t size, bool writes, std::uint64_t now) {
  struct Run {
    std::uint64_t begin, end;
    Reason reason;
  };
  // Of a fixed size, since the program's code still runs after a thread's destructors.
  thread_local std::array<Run, 32> runs;
  thread_local std::size_t count = 0;
  thread_local std::uint64_t seen = 0;
  if (std::exchange(seen, now) != now) {
    count = 0;
    for (const auto watches = lock_global<Watches>(); const auto& [key, watch] : *watches)
      if (count < runs.size()) runs.at(count++) = {key.first, key.first + watch.size, key.second};
  }
  const Reason harmless = writes ? Reason::host_data : Reason::command_reads;
  return std::ranges::any_of(std::span(runs).first(count), [&](const Run& run) {
    return address < run.end && run.begin < address + size && run.reason != harmless;
  });
}

enum class Verdict : std::uint8_t { innocent, never_guilty, guilty };

Verdict judge_host_data(Watch& watch, std::uint64_t start, std::uint64_t begin, std::uint64_t end) {
  const auto differs = [&](std::uint64_t from, std::uint64_t to) {
    return std::memcmp(pointer_to(start + from), watch.buffer->storage->data() + from, to - from) != 0;
  };
  if (!std::exchange(watch.is_known_to_differ, true) &&
      !(gridsan::is_mapped(start, watch.size) && differs(0, watch.size)))
    return Verdict::never_guilty;
  return differs(begin, end) ? Verdict::guilty : Verdict::innocent;
}

const Touch* touch_in(const gridsan::Footprint& footprint, std::uint64_t begin, std::uint64_t end) {
  const auto touch = std::ranges::upper_bound(*footprint.touches, begin, {}, &Touch::end);
  return touch != footprint.touches->end() && touch->begin < end ? &*touch : nullptr;
}

Verdict judge_command(gridsan::Footprint& footprint, std::uint64_t begin, std::uint64_t end) {
  if (!footprint.touches && footprint.recover) footprint.touches = footprint.recover();
  if (!footprint.touches) return Verdict::never_guilty;
  return touch_in(footprint, begin, end) != nullptr ? Verdict::guilty : Verdict::innocent;
}

Finding describe_stale_read(const Watch& watch) {
  Finding finding{
      .kind = Kind::data_race,
      .message = "the host reads a buffer's host data before the results are written back",
      .label = "this gets the old value",
      .notes =
          {"the memory is the buffer's until that is destroyed, and waiting for the queue copies nothing"},
      .help = "read through a host_accessor, or end the buffer's scope first"};
  finding.relate(watch.buffer->created, "the buffer is made here");
  finding.relate(watch.command.caller, "this command writes the buffer");
  return finding;
}

Finding describe_race(const Watch& watch, const Touch& touch, bool writes) {
  const gridsan::Footprint& footprint = watch.footprint;
  const char* const verb = footprint.writes ? "writes" : "reads";
  Finding finding{
      .kind = Kind::data_race,
      .message = fmt::format(
          "the host {} {} that `{}` {}, and has not waited for it", writes ? "writes" : "reads",
          footprint.name.empty() ? "memory" : "a part of `" + footprint.name + "`", watch.command.call, verb),
      .notes = {"a command may still be running, or not have started, when its call returns"},
      .help = "wait for the command's event, or for its whole queue, first",
      .kernel = watch.command.kernel};
  if (footprint.locate)
    finding.relate([&] { return footprint.locate(touch.site); }, fmt::format("the kernel {} it here", verb));
  finding.relate(watch.command.caller, "submitted here");
  return finding;
}

/// Out of line, so that the usual call, with nothing under watch, needs no frame.
[[gnu::noinline]] void check(std::uint64_t address, std::uint64_t size, bool writes) {
  if (size == 0 || !may_be_watched(address, size, writes, version)) return;
  const auto order = lock_order();  // No launch of another thread's may change the stamps meanwhile.
  std::optional<Finding> finding;
  std::vector<Key> ended;
  for (const auto watches = lock_global<Watches>(); auto& [key, watch] : *watches) {
    const auto [start, reason] = key;
    if (address >= start + watch.size || address + size <= start ||
        reason == (writes ? Reason::host_data : Reason::command_reads))
      continue;
    const std::uint64_t begin = std::max(address, start) - start;
    const std::uint64_t end = std::min(address + size - start, watch.size);
    const Verdict verdict =
        watch.buffer ? judge_host_data(watch, start, begin, end) : judge_command(watch.footprint, begin, end);
    if (verdict != Verdict::innocent) ended.push_back(key);
    if (verdict == Verdict::guilty)
      finding = watch.buffer ? describe_stale_read(watch)
                             : describe_race(watch, *touch_in(watch.footprint, begin, end), writes);
  }
  if (!ended.empty())
    change_watches([&](Watches& watches) {
      for (const Key& key : ended) watches.erase(key);
    });
  if (!finding) return;
  finding->location = host_caller()();
  simulator().report(std::move(*finding));
}

}  // namespace

extern "C" void __gridsan_sycl_access(const void* address, std::uint64_t size, int writes) {
  if (version.load(std::memory_order_relaxed) != 0) check(address_of(address), size, writes != 0);
}

void watch_launch(const gridsan::Footprint& footprint, const WatchedCommand& command) {
  if (footprint.storage->is_hosts() && (footprint.touches || footprint.writes))
    add(footprint.storage->data(), footprint.writes ? Reason::command_writes : Reason::command_reads,
        {.size = footprint.storage->size(), .command = command, .footprint = footprint});
}

void watch_transfer(const gridsan::Place& written, const gridsan::Dim3& extent,
                    const WatchedCommand& command) {
  const bool is_reachable = !written.memory || written.memory->host_addressable;
  if (!is_reachable || gridsan::volume(extent) != extent[0] || !simulator().checks(Kind::data_race)) return;
  add((written.memory ? written.memory->storage->data() : written.host) + written.offset,
      Reason::command_writes,
      {.size = extent[0],
       .command = command,
       .footprint = {.writes = true, .touches = {{{.end = extent[0]}}}}});
}

void note_host_wait() {
  if (version == 0) return;
  change_watches([](Watches& watches) {
    std::erase_if(watches, [](const auto& entry) { return !entry.second.buffer; });
  });
}

void watch_host_data(const void* host_data, const Memory& buffer, const WatchedCommand& writer) {
  if (simulator().checks(Kind::data_race))
    add(host_data, Reason::host_data, {.size = buffer->size, .command = writer, .buffer = buffer});
}

void forget_host_data(const Memory& buffer) {
  if (version == 0) return;
  change_watches([&](Watches& watches) {
    std::erase_if(watches, [&](const auto& entry) { return entry.second.buffer == buffer; });
  });
}

}  // namespace sycl::detail
