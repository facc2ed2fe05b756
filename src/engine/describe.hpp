// The words that all of the engine's findings share. The describe_*.hpp files build a Finding for each kind
// of defect.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "engine/group.hpp"

namespace gridsan {

/// Placed at the actor's site, with the calls that led there, the thread, and the launch.
Finding finding_at(const Actor& actor, Kind kind, std::string message);
/// The same for a defect that is no one thread's.
Finding finding_at(const Launch& launch, SiteId site, Kind kind, std::string message);

void relate(Finding& finding, const Launch& launch, const SourcePosition& position, std::string what);
/// Adds where the object was declared or made, and freed.
void relate_object(Finding& finding, const Launch& launch, const Object& object);

/// `file:line`, for a finding's identity.
std::string line_of(const SourcePosition& position);

/// Empty if it has none.
std::string name_of(const Object& object);
Subject subject_of(const Object& object, std::uint64_t offset);
/// "texel (3, 7)".
std::string texel_words(const ImageLayout& image, std::uint64_t offset);
/// "`tile`", or "a private variable".
std::string object_words(const Launch& launch, const Object& object);
/// "`tile[7]`", "texel (3, 1) of `picture`", or "byte 28 of a buffer".
std::string element_words(const Launch& launch, const Object& object, std::uint64_t offset);

/// With x first. A group's copy counts as its first thread.
ThreadId thread_id(const Launch& launch, std::uint64_t group, std::uint32_t thread);
/// With the dimensions in the order that the API writes them.
ThreadId id_as_written(const Group& group, std::uint32_t thread);
/// "7", or for a launch of two dimensions "(7, 0)".
std::string position_words(const Launch& launch, const Dim3& position);
/// "threads 0 to 3, 7 and 9", by their indices in the group, which are in order.
std::string threads_words(std::span<const std::uint32_t> threads);

}  // namespace gridsan
