// Host code is not instrumented, so its bad accesses are seen as the faults that they cause. The handler is
// not async-signal-safe. It runs only for a fault of the thread's own, in code that holds none of its locks.
#include "api/cuda/host_fault.hpp"

#include <execinfo.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <map>
#include <mutex>

#include "abi/addresses.hpp"
#include "api/cuda/allocation.hpp"
#include "symbols/native_frames.hpp"

namespace gridsan::cuda {
namespace {

struct sigaction earlier_segv;
struct sigaction earlier_bus;

Location locate_fault(const mcontext_t& machine) {
  std::array<void*, 64> frames{};
  const auto stack = std::span(frames).first(backtrace(frames.data(), frames.size()));
  void* const instruction = pointer_to(machine.gregs[REG_RIP]);
  const auto faulting = std::ranges::find(stack, instruction);
  // Frames are taken for return addresses, which lie after the instruction that they stand for.
  std::vector<void*> from_fault{static_cast<char*>(instruction) + 1};
  if (faulting != stack.end()) from_fault.insert(from_fault.end(), faulting + 1, stack.end());
  return locate_user_frame(from_fault);
}

/// A device address is not canonical, so the processor does not say which address faulted.
void report_device_pointer(const mcontext_t& machine) {
  std::map<std::uint64_t, Allocation> held;
  for (const greg_t value : std::span(machine.gregs).first(REG_RIP)) {
    if (addresses::is_host(value)) continue;
    if (const auto allocation = find_allocation(pointer_to(value))) held[allocation->address] = *allocation;
  }
  if (held.empty()) return;
  Finding finding{.kind = Kind::invalid_access,
                  .message = "host code follows a pointer to device memory",
                  .location = locate_fault(machine),
                  .label = "the program crashes here, as it does beside a real device",
                  .help = "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged"};
  for (const auto& [address, allocation] : held)
    finding.relate(allocation.created,
                   held.size() == 1 ? "allocated here" : "it may be what was allocated here");
  simulator().report(std::move(finding));
  std::fflush(stdout);
}

/// True if the access was to freed memory, and can now be made.
bool forgive_freed_access(const void* address, const mcontext_t& machine) {
  const auto allocation = find_allocation(address);
  if (!allocation || allocation->memory) return false;
  Finding finding{.kind = Kind::use_after_free,
                  .message = "host code uses pinned or managed memory that has been freed",
                  .location = locate_fault(machine),
                  .help = "free it after its last use"};
  finding.relate(allocation->freed, "freed here");
  finding.relate(allocation->created, "allocated here");
  simulator().report(std::move(finding));
  return mprotect(pointer_to(allocation->address), allocation->size, PROT_READ | PROT_WRITE) == 0;
}

void pass_on(int signal, siginfo_t* details, void* context) {
  const struct sigaction& earlier = signal == SIGSEGV ? earlier_segv : earlier_bus;
  if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(signal, details, context);
  } else if (earlier.sa_handler != SIG_DFL && earlier.sa_handler != SIG_IGN) {
    earlier.sa_handler(signal);
  } else {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

void on_fault(int signal, siginfo_t* details, void* context) {
  const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
  if (signal == SIGSEGV && details->si_code == SEGV_ACCERR && forgive_freed_access(details->si_addr, machine))
    return;
  if (details->si_code == SI_KERNEL) report_device_pointer(machine);
  pass_on(signal, details, context);
}

}  // namespace

void watch_host_faults() {
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, &earlier_segv);
    // The same fault through the stack or frame register.
    sigaction(SIGBUS, &action, &earlier_bus);
  });
}

}  // namespace gridsan::cuda
