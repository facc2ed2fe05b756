// This process, as a debugger sees it.
#pragma once

namespace gridsan {

/// Whether a debugger is attached, or anything else that traces, such as strace.
bool is_traced();

/// Call it before a trap. A tracer that is no debugger hands the trap's signal on, which would end the
/// process.
void survive_traps();

/// Stops in the debugger. `gridsan --gdb` knows this function by its name.
void trap_to_debugger();

}  // namespace gridsan
