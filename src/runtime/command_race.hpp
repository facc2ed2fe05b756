// Puts a conflict between two commands into words.
#pragma once

#include <string>

#include "findings/finding.hpp"
#include "runtime/access_history.hpp"

namespace gridsan {

/// The same for all conflicts between two lines, whichever ran first.
std::string identity_of(const CommandConflict& conflict);

Severity severity_of(const CommandConflict& conflict);

/// A `data-race`, or if either access is not exact, an `unsupported` note. `created` is where the storage
/// was made.
Finding describe_conflict(const CommandConflict& conflict, const LazyLocation& created);

}  // namespace gridsan
