#include "profiles/occupancy.hpp"

#include <algorithm>

#include "support/tiling.hpp"

namespace gridsan {
namespace {

std::uint64_t round_up(std::uint64_t number, std::uint64_t granule) {
  return divide_rounding_up(number, granule) * granule;
}

/// Each subgroup's registers lie in one part of the file, so what is left over in each part is lost.
std::uint64_t subgroups_by_registers(const GroupNeeds& needs, const ComputeUnit& unit) {
  if (*needs.registers > unit.most_thread_registers.value_or(*needs.registers)) return 0;
  const std::uint64_t each =
      round_up(std::uint64_t{*needs.registers} * needs.subgroup_size, unit.register_granule);
  return *unit.registers / unit.register_partitions / each * unit.register_partitions;
}

}  // namespace

Occupancy occupancy_of(const GroupNeeds& needs, const DeviceProfile& device) {
  using Resource = Occupancy::Resource;
  const ComputeUnit& unit = device.unit;
  const std::uint64_t units = device.compute_units;
  const std::uint64_t subgroups = divide_rounding_up(needs.threads, needs.subgroup_size);
  Occupancy occupancy;
  const auto bound = [&](Resource resource, std::uint64_t on_a_unit) {
    occupancy.bounds.push_back({resource, on_a_unit * units});
  };

  std::uint64_t slots = device.resident_groups;
  if (unit.groups_with_barriers && needs.shared_bytes != 0)
    slots = std::min(slots, *unit.groups_with_barriers * units);
  // A profile with no limit on groups has one for each subgroup, which says nothing new.
  if (unit.groups || !unit.subgroups || slots < *unit.subgroups * units)
    occupancy.bounds.push_back({Resource::groups, slots});
  if (unit.subgroups) bound(Resource::threads, *unit.subgroups / subgroups);
  if (const std::uint64_t bytes = needs.shared_bytes + device.reserved_shared_bytes;
      unit.shared_bytes && bytes != 0)
    bound(Resource::shared_memory, *unit.shared_bytes / round_up(bytes, unit.shared_granule));
  if (unit.registers && needs.registers.value_or(0) != 0)
    bound(Resource::registers, subgroups_by_registers(needs, unit) / subgroups);

  occupancy.groups = std::ranges::min(occupancy.bounds, {}, &Occupancy::Bound::groups).groups;
  return occupancy;
}

std::uint32_t resident_groups(const Geometry& geometry, const KernelResources& needs,
                              const DeviceProfile& device) {
  const GroupNeeds group{.threads = volume(geometry.group_size),
                         .subgroup_size = device.subgroup_size,
                         .shared_bytes = needs.shared_bytes};
  return static_cast<std::uint32_t>(std::max<std::uint64_t>(occupancy_of(group, device).groups, 1));
}

}  // namespace gridsan
