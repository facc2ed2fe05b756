// What the engine does for a kernel that is debuggable.
#pragma once

#include "engine/group.hpp"

namespace gridsan {

/// Stops in the debugger for a defect that has just been found at `site`, if the sink wants that. The thread
/// that the engine is serving traps as it goes on; otherwise one that waits at the site is made to. Where
/// there is neither, the trap is on the host's stack.
void break_for(Group& group, SiteId site, const Finding& finding);

/// A clock that stands still while a debugger holds this thread.
Launch::TimePoint processor_time();

}  // namespace gridsan
