#pragma once

#include "engine/race_detector.hpp"

namespace gridsan {

Finding describe_race(const Actor& actor, const Race& race);

/// An access was compared with a set that has had to drop members.
Finding describe_forgotten_accesses(const Actor& actor);

}  // namespace gridsan
