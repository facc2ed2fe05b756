// Puts what the history of accesses has found into words.
#pragma once

#include <string>

#include "engine/address_space.hpp"
#include "findings/finding.hpp"
#include "profiles/api.hpp"
#include "runtime/access_history.hpp"

namespace gridsan {

/// The same for all conflicts between two lines, whichever ran first.
std::string identity_of(const CommandConflict& conflict);

Severity severity_of(const CommandConflict& conflict);

/// A `data-race`, or if either access is not exact, an `unsupported` note. `created` is where the storage
/// was made.
Finding describe_conflict(const CommandConflict& conflict, const LazyLocation& created, const ApiRules& api);

/// The host frees `object` at `freed`, but has not waited for the command of `user`.
Finding describe_early_free(const MemoryObject& object, const LazyLocation& freed, const CommandAccess& user,
                            const ApiRules& api);

}  // namespace gridsan
