#include "api/common/host_memory_faults.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cstdio>
#include <map>
#include <mutex>
#include <span>

#include "abi/addresses.hpp"
#include "api/common/host_faults.hpp"
#include "api/common/pointers.hpp"

namespace gridsan {
namespace {

HostMemoryRules api;

/// A device address is not canonical, so the processor does not say which address faulted.
void report_device_pointer(const HostFault& fault) {
  std::map<std::uint64_t, KnownMemory> held;
  for (const greg_t value : std::span(fault.machine.gregs).first(REG_RIP)) {
    if (addresses::is_host(value)) continue;
    if (const auto allocation = api.find(pointer_to(value))) held[allocation->address] = *allocation;
  }
  if (held.empty()) return;
  Finding finding{.kind = Kind::invalid_access,
                  .message = "host code follows a pointer to device memory",
                  .location = fault.locate(),
                  .label = "the program crashes here, as it does beside a real device",
                  .help = std::string(api.how_to_reach)};
  for (const auto& [address, allocation] : held)
    finding.relate(allocation.created,
                   held.size() == 1 ? "allocated here" : "it may be what was allocated here");
  api.device().report(std::move(finding));
  std::fflush(stdout);
}

/// True if the access was to freed memory, and can now be made.
bool forgive_freed_access(const HostFault& fault) {
  const auto allocation = api.find(fault.details.si_addr);
  if (!allocation || allocation->memory) return false;
  Finding finding{.kind = Kind::use_after_free,
                  .message = fmt::format("host code uses {} that has been freed", api.reachable_memory),
                  .location = fault.locate(),
                  .help = "free it after its last use"};
  finding.relate(allocation->freed, "freed here");
  finding.relate(allocation->created, "allocated here");
  api.device().report(std::move(finding));
  return mprotect(pointer_to(allocation->address), allocation->size, PROT_READ | PROT_WRITE) == 0;
}

bool on_fault(const HostFault& fault) {
  if (fault.is_protection()) return forgive_freed_access(fault);
  if (fault.details.si_code == SI_KERNEL) report_device_pointer(fault);
  return false;
}

}  // namespace

void watch_host_memory(const HostMemoryRules& rules) {
  static std::once_flag once;
  std::call_once(once, [&] {
    api = rules;
    watch_host_faults(on_fault);
  });
}

}  // namespace gridsan
