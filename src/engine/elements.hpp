#pragma once

#include "engine/group.hpp"

namespace gridsan {

/// Reports an access to an array whose index is beyond its extent. The group's operands hold both.
void report_bad_element(const Actor& actor, const Object& object, bool writes);

}  // namespace gridsan
