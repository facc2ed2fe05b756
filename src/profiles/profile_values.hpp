// The kinds of value that a profile holds. Each function rejects a setting that is not of its kind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "profiles/device_profile.hpp"
#include "profiles/profile_file.hpp"

namespace gridsan::values {

bool flag(const Setting& setting);
std::string text(const Setting& setting);
std::vector<std::string> names(const Setting& setting);
/// The place of its text among `choices`.
std::size_t choice(const Setting& setting, std::span<const std::string_view> choices);

std::uint32_t count(const Setting& setting);
std::uint32_t group_threads(const Setting& setting);
std::uint32_t power_of_two(const Setting& setting);
std::uint32_t lanes(const Setting& setting);
std::vector<std::uint32_t> lane_counts(const Setting& setting);
std::uint32_t id_width(const Setting& setting);
Dim3 sides(const Setting& setting);

std::uint64_t bytes(const Setting& setting);
std::uint64_t some_bytes(const Setting& setting);  ///< Not 0.
std::vector<std::uint64_t> byte_sizes(const Setting& setting);

unsigned opencl_version(const Setting& setting);
std::vector<unsigned> opencl_versions(const Setting& setting);
unsigned metal_version(const Setting& setting);
CudaSupport capability(const Setting& setting);
ExitedThreads exited_threads(const Setting& setting);

/// Any setting, for showing.
std::string spell(const Setting& setting);

}  // namespace gridsan::values
