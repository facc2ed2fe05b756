#include "api/metal/shared_pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "api/common/guarded.hpp"
#include "api/common/host_faults.hpp"
#include "api/common/host_pages.hpp"
#include "api/metal/call.hpp"
#include "runtime/device.hpp"

namespace gridsan::metal {
namespace {

/// Each splits a mapping, and a process may have only so many.
constexpr std::size_t most_traps = 64;

struct ClosedPages {
  std::span<std::byte> pages;
  const std::byte* origin;
  Trap trap;

  void open() const { mprotect(pages.data(), pages.size(), PROT_READ | PROT_WRITE); }
};

struct State {
  std::map<const void*, std::shared_ptr<void>> mapped;  ///< Also those that have been released.
  Quarantine quarantine;
  std::deque<ClosedPages> trapped;
  std::deque<ClosedPages> released;
  std::uint64_t openings = 0;
};

Guarded<State>::Access lock_state() { return global<Guarded<State>>().lock(); }

void open_traps(State& state) {
  for (const ClosedPages& closed : state.trapped) closed.open();
  state.openings += state.trapped.size();
  state.trapped.clear();
}

bool on_fault(const HostFault& fault) {
  if (!fault.is_protection()) return false;
  const auto* const address = static_cast<const std::byte*>(fault.details.si_addr);
  const auto state = lock_state();
  for (const auto* list : {&state->trapped, &state->released}) {
    for (const ClosedPages& closed : *list) {
      if (address < closed.pages.data() || address >= std::to_address(closed.pages.end())) continue;
      Finding finding = closed.trap(address - closed.origin);
      finding.location = fault.locate();
      simulator().report(std::move(finding));
      closed.open();
      return true;
    }
  }
  // Another thread may have cleared the trap since the fault.
  thread_local std::uint64_t openings_seen = 0;
  return std::exchange(openings_seen, state->openings) != state->openings;
}

std::size_t round_up(std::size_t size) { return (size + page_size() - 1) / page_size() * page_size(); }

}  // namespace

std::size_t page_size() { return sysconf(_SC_PAGESIZE); }

std::span<std::byte> map_pages(std::size_t size) {
  const std::shared_ptr<void> pages = map_host_pages(size);
  lock_state()->mapped[pages.get()] = pages;
  return {static_cast<std::byte*>(pages.get()), size};
}

void unmap_pages(std::span<std::byte> bytes, LazyLocation created, LazyLocation released) {
  watch_host_faults(on_fault);
  const auto describe = [created = std::move(created), released = std::move(released)](std::size_t) {
    Finding finding{.kind = Kind::use_after_free,
                    .message = "host code uses the contents of a buffer that has been released",
                    .help = "keep a reference to the buffer for as long as the pointer is in use"};
    finding.relate(released, "its last reference went here");
    finding.relate(created, "allocated here");
    return finding;
  };
  const auto state = lock_state();
  std::erase_if(state->trapped, [&](const ClosedPages& closed) { return closed.origin == bytes.data(); });
  state->released.push_back({{bytes.data(), round_up(bytes.size())}, bytes.data(), describe});
  for (const std::uint64_t oldest : state->quarantine.admit(bytes.data(), bytes.size())) {
    state->mapped.erase(reinterpret_cast<const void*>(oldest));
    state->released.pop_front();
  }
}

void set_trap(std::span<std::byte> memory, std::size_t begin, std::size_t end, Trap trap) {
  const auto state = lock_state();
  const bool has_rest_of_page = end == memory.size() && state->mapped.contains(memory.data());
  const std::size_t first = round_up(begin);
  const std::size_t last = has_rest_of_page ? round_up(end) : end / page_size() * page_size();
  if (first >= last || state->trapped.size() >= most_traps) return;
  watch_host_faults(on_fault);
  state->trapped.push_back({{memory.data() + first, last - first}, memory.data(), std::move(trap)});
  mprotect(memory.data() + first, last - first, PROT_NONE);
}

void clear_traps() { open_traps(*lock_state()); }

}  // namespace gridsan::metal
