#include "profiles/profile_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <utility>

#include "profiles/profile_values.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using namespace values;

/// `with_table` is required if anything else in its table is set.
enum class Need : std::uint8_t { required, optional, with_table };
using enum Need;

template <typename Target>
struct Key {
  std::string_view name;
  Need need;
  void (*read)(const Setting&, Target&);
};

template <typename Part>
Part& present(std::optional<Part>& part) {
  return part ? *part : part.emplace();
}

template <typename Part, typename Value>
Value& member(Part& whole, Value Part::* field) {
  return whole.*field;
}

template <typename Value>
Value& member(DeviceProfile& device, Value ComputeUnit::* field) {
  return device.unit.*field;
}

template <typename Value>
Value& member(DeviceProfile& device, Value OpenclSupport::* field) {
  return present(device.opencl).*field;
}

template <typename Value>
Value& member(DeviceProfile& device, Value MetalSupport::* field) {
  return present(device.metal).*field;
}

template <auto Field, auto Read, typename Target>
void set(const Setting& setting, Target& target) {
  member(target, Field) = Read(setting);
}

void read_extensions(const Setting& setting, DeviceProfile& device) {
  for (std::string& name : names(setting)) present(device.opencl).extensions.push_back(std::move(name));
}

void read_families(const Setting& setting, DeviceProfile& device) {
  constexpr std::array lines{std::pair{"Apple", &MetalSupport::apple_family},
                             std::pair{"Mac", &MetalSupport::mac_family},
                             std::pair{"Metal", &MetalSupport::metal_family}};
  for (const std::string& name : names(setting)) {
    const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    const auto* const line =
        std::ranges::find_if(lines, [&](const auto& each) { return each.first == name.substr(0, digits); });
    const auto number = parse_number<unsigned>(name.substr(digits));
    if (line == lines.end() || !number)
      setting.reject(R"(takes names such as "Apple7", "Mac2" and "Metal3")");
    unsigned& newest = present(device.metal).*line->second;
    newest = std::max(newest, *number);
  }
}

Hazard::Trigger trigger(const Setting& setting) {
  constexpr std::array<std::string_view, 6> known{
      "grid-smaller-than-group", "grid-not-divisible", "threads-over",
      "line-threads-over",       "shared-memory-over", "last-texel-read"};
  return static_cast<Hazard::Trigger>(choice(setting, known));
}

std::vector<std::string> api_names(const Setting& setting) {
  std::vector<std::string> apis = names(setting);
  for (const std::string& api : apis) {
    if (std::ranges::count(all_apis, api, &ApiRules::name) == 0)
      setting.reject(R"(takes "CUDA", "Metal", "OpenCL" and "SYCL")");
  }
  return apis;
}

using Device = DeviceProfile;

constexpr auto device_keys = std::to_array<Key<Device>>({
    {"description", optional, set<&Device::description, text>},
    {"launch.subgroup_size", required, set<&Device::subgroup_size, lanes>},
    {"launch.subgroup_sizes", optional, set<&Device::subgroup_sizes, lane_counts>},
    {"launch.max_group_threads", required, set<&Device::max_group_threads, group_threads>},
    {"launch.max_group_size", required, set<&Device::max_group_size, sides>},
    {"launch.max_groups", optional, set<&Device::max_groups, sides>},
    {"launch.id_bits", required, set<&Device::id_bits, id_width>},
    {"launch.non_uniform_groups", optional, set<&Device::non_uniform_groups, flag>},
    {"launch.empty_launches", optional, set<&Device::empty_launches, flag>},
    {"launch.infers_required_group_size", optional, set<&Device::infers_required_group_size, flag>},
    {"launch.lockstep_lanes", optional, set<&Device::lockstep_lanes, flag>},
    {"launch.exited_threads", optional, set<&Device::exited_threads, exited_threads>},
    {"resident.compute_units", required, set<&Device::compute_units, count>},
    {"resident.fp32_alus", optional, set<&Device::fp32_alus, count>},
    {"resident.groups", optional, set<&Device::resident_groups, count>},
    {"unit.name", optional, set<&ComputeUnit::name, text>},
    {"unit.groups", optional, set<&ComputeUnit::groups, count>},
    {"unit.groups_with_barriers", optional, set<&ComputeUnit::groups_with_barriers, count>},
    {"unit.threads", optional, set<&ComputeUnit::threads, count>},
    {"unit.subgroups", optional, set<&ComputeUnit::subgroups, count>},
    {"unit.shared", optional, set<&ComputeUnit::shared_bytes, bytes>},
    {"unit.shared_granule", optional, set<&ComputeUnit::shared_granule, some_bytes>},
    {"unit.shared_carveouts", optional, set<&ComputeUnit::shared_carveouts, byte_sizes>},
    {"unit.registers", optional, set<&ComputeUnit::registers, count>},
    {"unit.thread_registers", optional, set<&ComputeUnit::most_thread_registers, count>},
    {"unit.register_granule", optional, set<&ComputeUnit::register_granule, count>},
    {"unit.register_partitions", optional, set<&ComputeUnit::register_partitions, count>},
    {"memory.shared", required, set<&Device::shared_bytes, bytes>},
    {"memory.shared_opt_in", optional, set<&Device::opt_in_shared_bytes, bytes>},
    {"memory.shared_reserved", optional, set<&Device::reserved_shared_bytes, bytes>},
    {"memory.shared_banks", optional, set<&Device::shared_banks, power_of_two>},
    {"memory.private", required, set<&Device::private_bytes, bytes>},
    {"memory.constant", required, set<&Device::constant_bytes, bytes>},
    {"memory.global", required, set<&Device::global_bytes, bytes>},
    {"memory.allocation", required, set<&Device::allocation_bytes, bytes>},
    {"memory.transaction", optional, set<&Device::transaction_bytes, power_of_two>},
    {"memory.unified", optional, set<&Device::has_unified_memory, flag>},
    {"cuda.capability", with_table, set<&Device::cuda, capability>},
    {"opencl.platform_version", with_table, set<&OpenclSupport::platform_version, opencl_version>},
    {"opencl.device_version", with_table, set<&OpenclSupport::device_version, opencl_version>},
    {"opencl.language_versions", with_table, set<&OpenclSupport::language_versions, opencl_versions>},
    {"opencl.extensions", optional, read_extensions},
    {"opencl.more_extensions", optional, read_extensions},
    {"opencl.features", optional, set<&OpenclSupport::features, names>},
    {"metal.families", with_table, read_families},
    {"metal.language_version", with_table, set<&MetalSupport::language_version, metal_version>},
    {"metal.working_set", with_table, set<&MetalSupport::working_set_bytes, bytes>},
    {"metal.constant_offset_alignment", with_table,
     set<&MetalSupport::constant_offset_alignment, power_of_two>},
});

constexpr auto hazard_keys = std::to_array<Key<Hazard>>({
    {"apis", required, set<&Hazard::apis, api_names>},
    {"trigger", required, set<&Hazard::trigger, trigger>},
    {"bound", optional, set<&Hazard::bound, some_bytes>},
    {"driver", required, set<&Hazard::driver, text>},
    {"symptom", required, set<&Hazard::symptom, text>},
    {"hangs", optional, set<&Hazard::hangs, flag>},
    {"workaround", required, set<&Hazard::workaround, text>},
    {"fixed", optional, set<&Hazard::fixed, text>},
    {"source", required, set<&Hazard::source, text>},
});

const Key<Device>* find_key(std::string_view name) {
  const auto* const found = std::ranges::find(device_keys, name, &Key<Device>::name);
  return found == device_keys.end() ? nullptr : found;
}

/// For `metal.memory.shared`, the key `memory.shared`; null if it is no API's own limit.
const Key<Device>* find_limit_of_api(std::string_view name) {
  for (const std::string_view table : {"cuda.", "metal.", "opencl."})
    if (name.starts_with(table) && is_limit(name.substr(table.size())))
      return find_key(name.substr(table.size()));
  return nullptr;
}

[[noreturn]] void reject_unknown(const Setting& setting) {
  const std::string_view last = split(setting.key, '.').back();
  std::string others;
  for (const Key<Device>& key : device_keys)
    if (split(key.name, '.').back() == lower_case(last))
      others += fmt::format("{}`{}`", others.empty() ? "" : " or ", key.name);
  if (!others.empty()) setting.reject(fmt::format("is no key of a profile\ndid you mean {}?", others));
  setting.reject("is no key of a profile\n`gridsan devices intel-uhd-630` shows the usual ones");
}

Hazard read_hazard(const std::string& name, const ProfileSettings& settings) {
  const std::string table = fmt::format("hazards.{}.", name);
  const auto require = [&](std::string_view key) {
    if (!settings.contains(table + std::string(key)))
      throw ProfileError(
          fmt::format("{}: `{}{}` is missing", settings.lower_bound(table)->second.place, table, key));
  };
  Hazard hazard{.name = name};
  for (const Key<Hazard>& key : hazard_keys) {
    if (key.need == required) require(key.name);
    if (const auto setting = settings.find(table + std::string(key.name)); setting != settings.end())
      key.read(setting->second, hazard);
  }
  if (hazard.trigger != Hazard::Trigger::grid_smaller_than_group &&
      hazard.trigger != Hazard::Trigger::grid_not_divisible)
    require("bound");
  return hazard;
}

/// Rejects each key that is unknown. Gives the names of the hazards.
std::set<std::string> survey_keys(const ProfileSettings& settings) {
  std::set<std::string> hazards;
  for (const auto& [name, setting] : settings) {
    const std::vector parts = split(name, '.');
    if (parts.size() == 3 && parts[0] == "hazards" &&
        std::ranges::count(hazard_keys, parts[2], &Key<Hazard>::name) != 0)
      hazards.emplace(parts[1]);
    else if (parts[0] != "sources" && find_key(name) == nullptr && find_limit_of_api(name) == nullptr)
      reject_unknown(setting);
  }
  return hazards;
}

bool is_needed(const Key<Device>& key, const ProfileSettings& settings) {
  if (key.need != with_table) return key.need == required;
  const std::string_view table = key.name.substr(0, key.name.find('.') + 1);
  const auto next = settings.lower_bound(table);
  return next != settings.end() && next->first.starts_with(table);
}

[[noreturn]] void refuse_missing(std::string_view key, const std::string& path) {
  throw ProfileError(fmt::format(
      "{}: `{}` is missing\nset it, or start from a built-in profile with a first line such as base = \"{}\"",
      path, key, opencl_rules.default_device));
}

Figure figure_of(const Setting& setting) {
  return {
      .key = setting.key, .value = spell(setting), .source = setting.source, .confirmed = setting.confirmed};
}

std::uint32_t product(std::uint64_t left, std::uint64_t right) {
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(left * right, std::numeric_limits<std::uint32_t>::max()));
}

/// Works out what the file need not say.
void derive(DeviceProfile& device, bool states_resident_groups, const std::string& path) {
  if (std::ranges::count(device.subgroup_sizes, device.subgroup_size) == 0)
    device.subgroup_sizes = {device.subgroup_size};

  ComputeUnit& unit = device.unit;
  if (unit.threads && !unit.subgroups) unit.subgroups = std::max(*unit.threads / device.subgroup_size, 1U);
  if (unit.subgroups && !unit.threads) unit.threads = product(*unit.subgroups, device.subgroup_size);
  if (unit.threads) device.resident_threads = std::uint64_t{*unit.threads} * device.compute_units;
  if (unit.shared_bytes) device.resident_shared_bytes = *unit.shared_bytes * device.compute_units;

  // A group takes at least one subgroup.
  if (const std::optional groups = unit.groups ? unit.groups : unit.subgroups) {
    const std::uint32_t held = product(*groups, device.compute_units);
    device.resident_groups = states_resident_groups ? std::min(device.resident_groups, held) : held;
  } else if (!states_resident_groups) {
    refuse_missing("resident.groups", path);
  }
}

}  // namespace

bool is_limit(std::string_view key) {
  return key.starts_with("launch.") || key.starts_with("memory.") || key.starts_with("unit.") ||
         key.starts_with("resident.");
}

DeviceProfile read_profile(const ProfileSettings& settings, const std::string& path) {
  DeviceProfile device;
  for (const std::string& name : survey_keys(settings)) device.hazards.push_back(read_hazard(name, settings));
  for (const Key<Device>& key : device_keys) {
    if (const auto setting = settings.find(key.name); setting != settings.end()) {
      key.read(setting->second, device);
      if (key.name != "description") device.figures.push_back(figure_of(setting->second));
    } else if (is_needed(key, settings)) {
      refuse_missing(key.name, path);
    }
  }
  // A mistake in another API's limit shows too.
  for (const auto& [name, setting] : settings) {
    if (const Key<Device>* const key = find_limit_of_api(name)) {
      DeviceProfile unused;
      key->read(setting, unused);
      device.figures.push_back(figure_of(setting));
    }
  }
  derive(device, settings.contains("resident.groups"), path);
  return device;
}

}  // namespace gridsan
