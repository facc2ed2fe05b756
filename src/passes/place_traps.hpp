#pragma once

#include <string_view>

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// The `bool` that asks the code to trap. There is one for all its threads, so they must share one worker.
inline constexpr std::string_view trap_request_name = "gridsan.trap_request";

/// Lets the engine stop a thread in its own frame, where a debugger finds its line and its variables.
/// Needs: the function as `instrument` leaves it.
/// Leaves: a thread that finds the request set, as it comes back from the engine, traps and clears it. So
///   does one that is resumed at a cut, but that one then returns, and is still waiting where it was.
void place_traps(llvm::Function& step);

}  // namespace gridsan
