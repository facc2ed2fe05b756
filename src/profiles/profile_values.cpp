#include "profiles/profile_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "abi/geometry.hpp"
#include "support/text.hpp"

namespace gridsan::values {
namespace {

constexpr std::uint64_t most_memory_bytes = std::uint64_t{1} << 50U;

constexpr std::array<std::string_view, 7> opencl_names{"1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "3.0"};

template <typename Type>
std::vector<Type> items_of(const Setting& setting, bool is_list, std::string_view expected) {
  const auto is_right = [](const Setting::Item& item) { return std::holds_alternative<Type>(item); };
  if (setting.is_list != is_list || !std::ranges::all_of(setting.items, is_right))
    setting.reject(fmt::format("must be {}", expected));
  std::vector<Type> values;
  values.reserve(setting.items.size());
  for (const Setting::Item& item : setting.items) values.push_back(std::get<Type>(item));
  return values;
}

/// Reads each item of a list as a setting of its own.
template <typename Value>
std::vector<Value> ascending_list(const Setting& setting, Value (*read)(const Setting&)) {
  if (!setting.is_list || setting.items.empty())
    setting.reject("must be a list in [brackets], and not empty");
  std::vector<Value> all;
  all.reserve(setting.items.size());
  for (const Setting::Item& item : setting.items)
    all.push_back(read({.key = setting.key, .place = setting.place, .items = {item}}));
  std::ranges::sort(all);
  return all;
}

std::uint32_t count_up_to(const Setting& setting, std::uint32_t most) {
  const std::string expected = fmt::format("a number from 1 to {}", most);
  const std::int64_t value = items_of<std::int64_t>(setting, false, expected).front();
  if (value < 1 || std::cmp_greater(value, most)) setting.reject("must be " + expected);
  return static_cast<std::uint32_t>(value);
}

/// 120 for `1.2`.
unsigned version_among(const Setting& setting, std::span<const std::string_view> known) {
  const std::string_view spelling = known[choice(setting, known)];
  return static_cast<unsigned>(100 * (spelling[0] - '0') + 10 * (spelling[2] - '0'));
}

}  // namespace

bool flag(const Setting& setting) { return items_of<bool>(setting, false, "`true` or `false`").front(); }

std::string text(const Setting& setting) {
  return items_of<std::string>(setting, false, "quoted text").front();
}

std::vector<std::string> names(const Setting& setting) {
  return items_of<std::string>(setting, true, "a list of quoted names");
}

std::size_t choice(const Setting& setting, std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, text(setting));
  if (found == choices.end()) setting.reject(fmt::format("must be one of {}", fmt::join(choices, ", ")));
  return found - choices.begin();
}

std::uint32_t count(const Setting& setting) {
  return count_up_to(setting, std::numeric_limits<std::uint32_t>::max());
}

std::uint32_t group_threads(const Setting& setting) { return count_up_to(setting, max_group_threads); }

std::uint32_t power_of_two(const Setting& setting) {
  const std::uint32_t number = count(setting);
  if (!std::has_single_bit(number)) setting.reject("must be a power of two");
  return number;
}

std::uint32_t lanes(const Setting& setting) {
  count_up_to(setting, max_subgroup_lanes);
  return power_of_two(setting);
}

std::vector<std::uint32_t> lane_counts(const Setting& setting) {
  return ascending_list(setting, power_of_two);
}

std::uint32_t id_width(const Setting& setting) {
  const std::uint32_t bits = count(setting);
  if (bits != 32 && bits != 64) setting.reject("must be 32 or 64");
  return bits;
}

Dim3 sides(const Setting& setting) {
  const std::string expected = "three positive numbers, such as [1024, 1024, 64]";
  const auto values = items_of<std::int64_t>(setting, true, expected);
  if (values.size() != 3 || std::ranges::min(values) < 1) setting.reject("must be " + expected);
  Dim3 result{};
  std::ranges::copy(values, result.begin());
  return result;
}

std::uint64_t bytes(const Setting& setting) {
  const std::string spelling = spell(setting);
  const std::size_t digits = std::min(spelling.find_first_not_of("0123456789"), spelling.size());
  const auto number = parse_number<std::uint64_t>(spelling.substr(0, digits));
  constexpr std::array<std::string_view, 4> units{"", "KiB", "MiB", "GiB"};
  const auto* const unit = std::ranges::find(units, trim(std::string_view(spelling).substr(digits)));
  const auto shift = 10 * static_cast<unsigned>(unit - units.begin());
  if (setting.is_list || !number || unit == units.end() || *number > most_memory_bytes >> shift)
    setting.reject(R"(must be a size, such as 4096, "64 KiB", "512 MiB" or "2 GiB")");
  return *number << shift;
}

std::uint64_t some_bytes(const Setting& setting) {
  const std::uint64_t size = bytes(setting);
  if (size == 0) setting.reject("must not be 0");
  return size;
}

std::vector<std::uint64_t> byte_sizes(const Setting& setting) { return ascending_list(setting, bytes); }

unsigned opencl_version(const Setting& setting) { return version_among(setting, opencl_names); }

std::vector<unsigned> opencl_versions(const Setting& setting) {
  return ascending_list(setting, opencl_version);
}

unsigned metal_version(const Setting& setting) {
  constexpr std::array<std::string_view, 11> known{"1.1", "1.2", "2.0", "2.1", "2.2", "2.3",
                                                   "2.4", "3.0", "3.1", "3.2", "4.0"};
  return version_among(setting, known);
}

CudaSupport capability(const Setting& setting) {
  const std::string spelling = text(setting);
  const std::vector<std::string_view> parts = split(spelling, '.');
  const auto major = parse_number<std::uint8_t>(parts.front());
  const auto minor = parse_number<std::uint8_t>(parts.back());
  if (parts.size() != 2 || !major || !minor || *major == 0 || *minor > 9)
    setting.reject(R"(must be a compute capability, such as "8.0")");
  return {.capability = 10U * *major + *minor};
}

ExitedThreads exited_threads(const Setting& setting) {
  constexpr std::array<std::string_view, 3> known{"block", "block-by-subgroup", "are-let-off"};
  return static_cast<ExitedThreads>(choice(setting, known));
}

std::string spell(const Setting& setting) {
  std::vector<std::string> words;
  words.reserve(setting.items.size());
  for (const Setting::Item& item : setting.items)
    words.push_back(std::visit([](const auto& value) { return fmt::format("{}", value); }, item));
  return fmt::format("{}", fmt::join(words, ", "));
}

}  // namespace gridsan::values
