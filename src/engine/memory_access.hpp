// The accesses that the inline checks hand over. Each is checked in full and carried out, with its value in
// `GroupState::value`. A bad read gives zero, and a bad write is dropped.
#pragma once

#include <cstdint>

#include "engine/group.hpp"
#include "engine/race_detector.hpp"

namespace gridsan {

// With the site's shape and alignment.
void load(const Actor& actor, const Object& object, std::uint64_t offset);
void store(const Actor& actor, const Object& object, std::uint64_t offset);
void atomic(const Actor& actor, const Object& object, std::uint64_t offset);

/// Whether the access may go ahead. If not, it has been reported.
bool admit(const Actor& actor, const Access& access, std::uint32_t alignment);

/// Reads or writes admitted bytes, with their shadow, and checks them for races.
void read_value(const Actor& actor, const Object& admitted, std::uint64_t at, ValueShape shape);
void write_value(const Actor& actor, const Object& admitted, std::uint64_t at, ValueShape shape);

/// Makes the value zero, and defined.
void clear_value(ValueBuffer& value, ValueShape shape);

}  // namespace gridsan
