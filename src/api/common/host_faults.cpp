#include "api/common/host_faults.hpp"

#include <execinfo.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

#include "symbols/native_frames.hpp"

namespace gridsan {
namespace {

struct sigaction earlier_segv;
struct sigaction earlier_bus;
/// One for each file that asks. They are filled from the front.
std::array<std::atomic<FaultHandler>, 4> handlers;

void on_fault(int signal, siginfo_t* details, void* context) {
  const HostFault fault{signal, *details, static_cast<const ucontext_t*>(context)->uc_mcontext};
  for (const FaultHandler handler : handlers)
    if (handler != nullptr && handler(fault)) return;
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

}  // namespace

Location HostFault::locate() const {
  std::array<void*, 64> frames{};
  const auto stack = std::span(frames).first(backtrace(frames.data(), frames.size()));
  auto* const instruction = reinterpret_cast<char*>(machine.gregs[REG_RIP]);
  const auto faulting = std::ranges::find(stack, instruction);
  // Frames are taken for return addresses, which lie after the instruction that they stand for.
  std::vector<void*> from_fault{instruction + 1};
  if (faulting != stack.end()) from_fault.insert(from_fault.end(), faulting + 1, stack.end());
  return locate_user_frame(from_fault);
}

void watch_host_faults(FaultHandler handler) {
  for (std::atomic<FaultHandler>& slot : handlers)
    if (FaultHandler there = nullptr; slot.compare_exchange_strong(there, handler) || there == handler) break;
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

bool sees_host_faults() {
  struct sigaction current{};
  return sigaction(SIGSEGV, nullptr, &current) == 0 && current.sa_sigaction == on_fault;
}

}  // namespace gridsan
