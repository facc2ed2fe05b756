#include "profiles/launch_validator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <span>

#include "profiles/occupancy.hpp"
#include "profiles/vocabulary.hpp"
#include "support/text.hpp"
#include "support/tiling.hpp"

namespace gridsan {
namespace {

using Refusal = std::optional<LaunchRefusal>;

/// What drivers tend to choose when the program leaves the group's size to them.
constexpr std::uint64_t usual_group_threads = 256;

bool has_zero(const Dim3& size) { return std::ranges::min(size) == 0; }

std::uint64_t largest_divisor(std::uint64_t number, std::uint64_t at_most) {
  std::uint64_t divisor = std::min(number, at_most);
  while (number % divisor != 0) --divisor;
  return divisor;
}

/// The sizes that an id parameter counts through or gives, and what they are the sizes of.
struct IdRange {
  Dim3 sides;
  std::string whole;
  std::string unit;
};

IdRange range_of(const IdParameter& id, const Geometry& geometry, const ApiRules& api) {
  const std::string grid(api.grid);
  const std::string group(api.group);
  if (id.attribute.starts_with(group)) return {geometry.groups(), grid, group};
  if (id.attribute.ends_with(group)) return {geometry.shape_of({0, 0, 0}), group, std::string(api.thread)};
  return {geometry.threads, grid, std::string(api.thread)};
}

class Validator {
 public:
  Validator(const LaunchShape& shape, const KernelSignature& kernel, const DeviceProfile& device,
            const ApiRules& api)
      : shape_(shape), kernel_(kernel), device_(device), api_(api) {}

  [[nodiscard]] Refusal check_grid() const {
    if (shape_.dimensions < 1 || shape_.dimensions > 3) {
      return LaunchRefusal{.fault = LaunchFault::dimensions,
                           .message = fmt::format("the launch has {} dimensions", shape_.dimensions),
                           .help = "launch in 1, 2 or 3 dimensions"};
    }
    if (has_zero(shape_.threads)) return device_.empty_launches ? Refusal{} : refuse_empty_grid();
    const std::uint64_t largest = std::numeric_limits<std::uint64_t>::max() >> (64 - device_.id_bits);
    if (std::ranges::max(shape_.threads) > largest || !checked_volume(shape_.threads))
      return refuse_large_grid(largest);
    for (std::size_t axis = 0; axis < 3; ++axis)
      if (shape_.offset.at(axis) > largest - shape_.threads.at(axis)) return refuse_offset(axis, largest);
    return std::nullopt;
  }

  [[nodiscard]] Dim3 group_size() const {
    if (shape_.group_size) return *shape_.group_size;
    return kernel_.required_group_size.value_or(dividing_group(device_.max_group_size, usual_group_threads));
  }

  [[nodiscard]] Refusal check_group(const Dim3& group) const {
    if (has_zero(group)) {
      return LaunchRefusal{.fault = LaunchFault::empty_group,
                           .message = fmt::format("a group of {} has no threads", spell(group)),
                           .help = suggest_group(device_.max_group_size, usual_group_threads)};
    }
    if (kernel_.required_group_size) {
      const bool is_given = shape_.group_size || device_.infers_required_group_size;
      if (!is_given || group != *kernel_.required_group_size) return refuse_other_than_required();
    }
    if (const auto threads = checked_volume(group); !threads || *threads > device_.max_group_threads)
      return refuse_large_group(group);
    for (std::size_t axis = 0; axis < 3; ++axis)
      if (group.at(axis) > device_.max_group_size.at(axis)) return refuse_long_side(group, axis);
    if (kernel_.most_group_threads && volume(group) > *kernel_.most_group_threads)
      return refuse_over_bound(group, *kernel_.most_group_threads);
    if (shape_.counts_threads && !api_.launches_threads.empty())
      return device_.non_uniform_groups ? Refusal{} : refuse_counted_threads(group);
    if (device_.non_uniform_groups && kernel_.allows_non_uniform_groups &&
        !api_.asks_for_short_groups.empty())
      return std::nullopt;
    for (std::size_t axis = 0; axis < 3; ++axis)
      if (shape_.threads.at(axis) % group.at(axis) != 0) return refuse_short_group(group, axis);
    return std::nullopt;
  }

  [[nodiscard]] Refusal check_subgroup_size() const {
    const std::optional<std::uint32_t> required = kernel_.required_subgroup_size;
    if (!required || std::ranges::count(device_.subgroup_sizes, *required) != 0) return std::nullopt;
    return LaunchRefusal{
        .fault = LaunchFault::subgroup_size,
        .message = fmt::format("the kernel requires {}s of {}, which {} does not have", api_.subgroup,
                               *required, device_.name),
        .notes = {fmt::format("its {}s have {} {}s", api_.subgroup, fmt::join(device_.subgroup_sizes, " or "),
                              api_.thread)},
        .help = "ask the device for its sizes, and choose a kernel that requires one of them"};
  }

  [[nodiscard]] Refusal check_ids(const Geometry& geometry) const {
    for (const IdParameter& id : kernel_.ids) {
      if (id.components == 0) continue;
      const IdRange range = range_of(id, geometry, api_);
      for (std::size_t axis = id.components; axis < 3; ++axis)
        if (range.sides.at(axis) > 1) return refuse_narrow_id(id, range, axis);
    }
    return std::nullopt;
  }

  [[nodiscard]] Refusal check_group_count(const Dim3& groups) const {
    if (!device_.max_groups) return std::nullopt;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (groups.at(axis) <= device_.max_groups->at(axis)) continue;
      return LaunchRefusal{
          .fault = LaunchFault::grid_too_large,
          .message = fmt::format("a launch of {} groups is over {}'s limit of {} in {}", spell(groups),
                                 device_.name, device_.max_groups->at(axis), name_of(axis)),
          .notes = {fmt::format("each side has a limit of its own: {}", fmt::join(*device_.max_groups, "x"))},
          .help = "launch fewer groups, and let each thread loop over several elements"};
    }
    return std::nullopt;
  }

  [[nodiscard]] Refusal check_residence(const Geometry& geometry, const KernelResources& needs) const {
    const std::uint64_t groups = volume(geometry.groups());
    const std::uint32_t held = resident_groups(geometry, needs, device_);
    if (!shape_.is_cooperative || groups <= held) return std::nullopt;
    return LaunchRefusal{
        .fault = LaunchFault::not_all_resident,
        .message = fmt::format("a cooperative launch has {} groups, but {} holds only {} of them at once",
                               groups, device_.name, held),
        .help = "size the launch by the kernel's occupancy, and let each thread loop over several elements"};
  }

  [[nodiscard]] Refusal check_memory(const KernelResources& needs) const {
    if (const std::uint64_t limit = shape_.shared_limit.value_or(device_.shared_bytes);
        needs.shared_bytes > limit)
      return refuse_shared_memory(needs.shared_bytes, limit);
    if (needs.private_bytes > device_.private_bytes) {
      return LaunchRefusal{.fault = LaunchFault::private_memory,
                           .message = fmt::format("a thread needs {} of private memory, but {} allows {}",
                                                  byte_size(needs.private_bytes), device_.name,
                                                  byte_size(device_.private_bytes)),
                           .notes = {"every thread has its own copy of each local variable"},
                           .help = "keep large arrays in a buffer, with a slice for each thread"};
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string spell(const Dim3& size) const {
    return sides_words(size, shape_.dimensions, api_);
  }

  [[nodiscard]] std::string name_of(std::size_t axis) const {
    return axis_words(axis, shape_.dimensions, api_);
  }

  [[nodiscard]] std::string grid() const {
    return shape_.dimensions == 1 ? counted(shape_.threads[0], "thread") : spell(shape_.threads) + " threads";
  }

  /// A large group that divides the grid, fits the device, and is within the bounds given.
  [[nodiscard]] Dim3 dividing_group(const Dim3& most_sides, std::uint64_t most_threads) const {
    std::uint64_t room = std::min<std::uint64_t>(most_threads, device_.max_group_threads);
    Dim3 group{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::uint64_t most = std::min({room, most_sides.at(axis), device_.max_group_size.at(axis)});
      group.at(axis) = largest_divisor(shape_.threads.at(axis), most);
      room /= group.at(axis);
    }
    return group;
  }

  [[nodiscard]] std::string suggest_group(const Dim3& most_sides, std::uint64_t most_threads) const {
    if (kernel_.required_group_size)
      return "change the group size that the kernel requires, and the launch with it";
    return fmt::format("use groups of {}, which fit the device and divide the {}",
                       spell(dividing_group(most_sides, most_threads)), grid());
  }

  [[nodiscard]] LaunchRefusal refuse_empty_grid() const {
    return {.fault = LaunchFault::empty_grid,
            .message = fmt::format("a launch of {} is empty", grid()),
            .notes = {fmt::format("{} refuses an empty launch; it does not just do nothing", device_.name)},
            .help = "skip the launch when there is no work"};
  }

  [[nodiscard]] LaunchRefusal refuse_large_grid(std::uint64_t largest) const {
    return {.fault = LaunchFault::grid_too_large,
            .message = fmt::format("a launch of {} is too large", grid()),
            .notes = {fmt::format("{} counts threads in {} bits, so up to {}. A size this large is often a "
                                  "negative number, or one that was never set",
                                  device_.name, device_.id_bits, largest)},
            .help = "launch fewer threads, and let each loop over several elements"};
  }

  [[nodiscard]] LaunchRefusal refuse_offset(std::size_t axis, std::uint64_t largest) const {
    return {.fault = LaunchFault::offset_too_large,
            .message = fmt::format("{} threads from offset {} in {} go past the largest id",
                                   shape_.threads.at(axis), shape_.offset.at(axis), name_of(axis)),
            .notes = {fmt::format("ids on {} have {} bits", device_.name, device_.id_bits)},
            .help = fmt::format("use an offset of at most {}", largest - shape_.threads.at(axis))};
  }

  [[nodiscard]] LaunchRefusal refuse_other_than_required() const {
    const std::string required = spell(*kernel_.required_group_size);
    return {.fault = LaunchFault::group_not_as_required,
            .message = fmt::format(
                "the kernel requires groups of {}, but the launch {}", required,
                shape_.group_size ? "has groups of " + spell(*shape_.group_size) : "gives no group size"),
            .notes = {"the kernel is compiled for the size in its attribute, and runs with no other"},
            .help = fmt::format("launch with groups of {}", required)};
  }

  [[nodiscard]] LaunchRefusal refuse_large_group(const Dim3& group) const {
    LaunchRefusal refusal{.fault = LaunchFault::group_too_large,
                          .message = fmt::format("a group of {} threads is over {}'s limit of {}",
                                                 spell(group), device_.name, device_.max_group_threads),
                          .help = suggest_group(group, device_.max_group_threads)};
    if (const auto threads = checked_volume(group); threads && shape_.dimensions > 1)
      refusal.notes.push_back(fmt::format("the limit is on the product of the sides, here {}", *threads));
    return refusal;
  }

  [[nodiscard]] LaunchRefusal refuse_over_bound(const Dim3& group, std::uint32_t bound) const {
    return {.fault = LaunchFault::group_over_bound,
            .message = fmt::format("a group of {} threads is over the bound of {} that the kernel declares",
                                   spell(group), bound),
            .help = "use smaller groups, or raise the kernel's bound"};
  }

  [[nodiscard]] LaunchRefusal refuse_shared_memory(std::uint64_t needed, std::uint64_t limit) const {
    const bool can_opt_in =
        !api_.asks_for_more_shared.empty() && needed <= device_.opt_in_shared_bytes.value_or(0);
    LaunchRefusal refusal{
        .fault = LaunchFault::shared_memory,
        .message = fmt::format(
            "a group needs {} bytes of {}, but {} {}", needed, api_.shared_memory,
            can_opt_in || shape_.shared_limit ? "the kernel is allowed" : device_.name + " has", limit),
        .notes = {"the arrays that the kernel declares and those that the launch sizes count together"},
        .help = fmt::format("use {} less, as by smaller tiles or smaller groups", byte_size(needed - limit))};
    if (can_opt_in) refusal.help += fmt::format("; or {}", api_.asks_for_more_shared);
    return refusal;
  }

  [[nodiscard]] LaunchRefusal refuse_long_side(const Dim3& group, std::size_t axis) const {
    return {.fault = LaunchFault::group_side_too_large,
            .message = fmt::format("a group of {} is over {}'s limit of {} threads in {}", spell(group),
                                   device_.name, device_.max_group_size.at(axis), name_of(axis)),
            .notes = {fmt::format("each side has a limit of its own: {}", spell(device_.max_group_size))},
            .help = suggest_group(group, device_.max_group_threads)};
  }

  [[nodiscard]] LaunchRefusal refuse_narrow_id(const IdParameter& id, const IdRange& range,
                                               std::size_t axis) const {
    const std::size_t needed = range.sides[2] > 1 ? 3 : 2;
    const std::string scalar = id.type_name.substr(0, id.type_name.find_first_of("234"));
    const std::string sides = fmt::format("{}", fmt::join(std::span(range.sides).first(needed), "x"));
    const std::string flat = fmt::format("{} of {}", range.whole, counted(volume(range.sides), range.unit));
    return {
        .fault = LaunchFault::id_too_narrow,
        .message = fmt::format("the {} of {} {}s has {} dimensions, but `{} {}` has room for {}", range.whole,
                               sides, range.unit, needed, id.type_name, id.name, id.components),
        .notes = {fmt::format("an id has one component for each dimension, so `{}` cannot tell of {}",
                              id.name, name_of(axis)),
                  fmt::format(
                      "this is what Apple's assertion in `validateBuiltinArguments` means by \"component "
                      "{}: {} must be <= 1 for {} [[ {} ]]\"; it counts x as component 0",
                      axis, range.sides.at(axis), id.name, id.attribute)},
        .help =
            fmt::format("declare `{0}{1} {2} [[{3}]]`, widen the kernel's other ids to match, and index with "
                        "`{2}.y * width + {2}.x`; or keep the kernel, and launch a flat {4}",
                        scalar, needed, id.name, id.attribute, flat),
        .parameter = id.position};
  }

  [[nodiscard]] LaunchRefusal refuse_counted_threads(const Dim3& group) const {
    return {
        .fault = LaunchFault::threads_not_countable,
        .message = fmt::format("{} has no non-uniform {}s, which `{}` needs", device_.name, api_.group,
                               api_.launches_threads),
        .notes = {fmt::format("`{}` cuts the last {}s short to fit the {}; a device that cannot do so "
                              "refuses the call, even where the sizes divide",
                              api_.launches_threads, api_.group, api_.grid),
                  "the GPU families that can are Apple4 (the A11) and later, and Mac2"},
        .help = fmt::format("launch {} whole {}s with `{}` (or --groups), and return early from the threads "
                            "beyond {}",
                            spell(Geometry{.threads = shape_.threads, .group_size = group}.groups()),
                            api_.group, api_.launches_groups, spell(shape_.threads))};
  }

  [[nodiscard]] std::string why_groups_are_whole() const {
    if (api_.asks_for_short_groups.empty())
      return fmt::format("{} runs whole groups only, on every device", api_.name);
    if (!device_.non_uniform_groups)
      return fmt::format("{} runs whole groups only, however the program is built", device_.name);
    return fmt::format("{} runs a short group only if the program allows it: {}", device_.name,
                       api_.asks_for_short_groups);
  }

  [[nodiscard]] LaunchRefusal refuse_short_group(const Dim3& group, std::size_t axis) const {
    Dim3 rounded = Geometry{.threads = shape_.threads, .group_size = group}.groups();
    for (std::size_t each = 0; each < 3; ++each) rounded.at(each) *= group.at(each);
    std::string help = fmt::format(
        "round the launch up to {} threads, and guard the kernel's accesses against the extra ones",
        spell(rounded));
    if (const Dim3 smaller = dividing_group(group, volume(group));
        !kernel_.required_group_size && volume(smaller) > 1)
      help += fmt::format("; or use groups of {}", spell(smaller));

    return {.fault = LaunchFault::not_divisible,
            .message = fmt::format("a launch of {} does not divide into groups of {}", grid(), spell(group)),
            .notes = {fmt::format("the last group{} would have {} of its {} threads",
                                  shape_.dimensions > 1 ? fmt::format(" in {}", name_of(axis)) : "",
                                  shape_.threads.at(axis) % group.at(axis), group.at(axis)),
                      why_groups_are_whole()},
            .help = help};
  }

  const LaunchShape& shape_;
  const KernelSignature& kernel_;
  const DeviceProfile& device_;
  const ApiRules& api_;
};

std::variant<Geometry, LaunchRefusal> apply_rules(const LaunchShape& shape, const KernelSignature& kernel,
                                                  const KernelResources& needs, const DeviceProfile& device,
                                                  const ApiRules& api) {
  const Validator validator(shape, kernel, device, api);
  if (Refusal refusal = validator.check_grid()) return *refusal;
  Geometry geometry{.dimensions = shape.dimensions, .threads = shape.threads, .offset = shape.offset};
  if (has_zero(shape.threads)) return geometry;

  geometry.group_size = validator.group_size();
  if (Refusal refusal = validator.check_group(geometry.group_size)) return *refusal;
  if (Refusal refusal = validator.check_subgroup_size()) return *refusal;
  if (Refusal refusal = validator.check_ids(geometry)) return *refusal;
  if (Refusal refusal = validator.check_group_count(geometry.groups())) return *refusal;
  if (Refusal refusal = validator.check_memory(needs)) return *refusal;
  if (Refusal refusal = validator.check_residence(geometry, needs)) return *refusal;
  return geometry;
}

}  // namespace

std::variant<Geometry, LaunchRefusal> validate_launch(const LaunchShape& shape, const KernelSignature& kernel,
                                                      const KernelResources& needs,
                                                      const DeviceProfile& device, const ApiRules& api) {
  auto verdict = apply_rules(shape, kernel, needs, device, api);
  if (auto* const refusal = std::get_if<LaunchRefusal>(&verdict)) {
    refusal->message = reworded(refusal->message, api);
    refusal->help = reworded(refusal->help, api);
    for (std::string& note : refusal->notes) note = reworded(note, api);
  }
  return verdict;
}

}  // namespace gridsan
