#include "profiles/hazards.hpp"

#include <fmt/core.h>

#include <functional>

#include "profiles/vocabulary.hpp"
#include "support/text.hpp"
#include "support/tiling.hpp"

namespace gridsan {
namespace {

using enum Hazard::Trigger;

bool has_more_threads(const Dim3& threads, std::uint64_t bound) {
  const std::optional<std::uint64_t> count = checked_volume(threads);
  return !count || *count > bound;
}

template <typename Test>
bool on_some_side(const LaunchShape& shape, Test test) {
  if (!shape.group_size || !has_more_threads(shape.threads, 0)) return false;
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (const std::uint64_t side = shape.group_size->at(axis);
        side != 0 && test(shape.threads.at(axis), side))
      return true;
  return false;
}

bool meets(const Hazard& hazard, const LaunchShape& shape, const KernelResources& needs) {
  switch (hazard.trigger) {
    case grid_smaller_than_group: return on_some_side(shape, std::less());
    case grid_not_divisible: return on_some_side(shape, std::modulus());
    case threads_over: return has_more_threads(shape.threads, hazard.bound);
    case line_threads_over:
      return shape.threads[0] > hazard.bound && shape.threads[1] == 1 && shape.threads[2] == 1;
    case shared_memory_over: return needs.shared_bytes > hazard.bound;
    case last_texel_read: return false;
  }
  return false;
}

void describe(const Hazard& hazard, const DeviceProfile& device, Finding& finding) {
  finding.kind = Kind::driver_hazard;
  finding.severity = Severity::warning;
  finding.message = fmt::format("{}: on {}, {}", describe_trigger(hazard), device.name, hazard.symptom);
  finding.notes.push_back(fmt::format("seen with {}", hazard.driver));
  if (!hazard.fixed.empty()) finding.notes.push_back(hazard.fixed);
  finding.notes.push_back(fmt::format("source: {}", hazard.source));
  finding.help = hazard.workaround;
}

}  // namespace

std::vector<Finding> launch_hazards(const LaunchShape& shape, const KernelResources& needs,
                                    const DeviceProfile& device, const ApiRules& api) {
  const auto spell = [&](const Dim3& size) { return sides_words(size, shape.dimensions, api); };
  std::vector<Finding> findings;
  for (const Hazard& hazard : device.hazards) {
    if (!meets(hazard, shape, needs)) continue;
    Finding& finding = findings.emplace_back(Finding{.identity = hazard.name});
    if (hazard.trigger == shared_memory_over) {
      finding.label =
          fmt::format("a {} needs {} of {}", api.group, byte_size(needs.shared_bytes), api.shared_memory);
    } else {
      finding.label = fmt::format("the {} is {}", api.grid, spell(shape.threads));
      if (shape.group_size)
        finding.label += fmt::format(", and the {} {}", api.group, spell(*shape.group_size));
    }
    describe(hazard, device, finding);
    reword(finding, api);
  }
  return findings;
}

const Hazard* texel_hazard(const ImageLayout& image, std::uint64_t x, const DeviceProfile& device) {
  if (x + 1 != image.width || image.shape != ImageShape::line || image.order != ChannelOrder::rgba ||
      image.type != ChannelType::uint32)
    return nullptr;
  for (const Hazard& hazard : device.hazards)
    if (hazard.trigger == last_texel_read && image.width % hazard.bound == 0) return &hazard;
  return nullptr;
}

void describe_texel_hazard(const Hazard& hazard, const ImageLayout& image, const DeviceProfile& device,
                           Finding& finding) {
  finding.label = "reads the last pixel";
  finding.values["width"] = {static_cast<std::int64_t>(image.width)};
  describe(hazard, device, finding);
}

std::string describe_trigger(const Hazard& hazard) {
  switch (hazard.trigger) {
    case grid_smaller_than_group: return "a grid that is smaller than one group";
    case grid_not_divisible: return "a grid that does not divide into groups";
    case threads_over: return fmt::format("a launch of over {} threads", hazard.bound);
    case line_threads_over: return fmt::format("a one-dimensional launch of over {} threads", hazard.bound);
    case shared_memory_over: return fmt::format("a group with over {} of memory", byte_size(hazard.bound));
    case last_texel_read:
      return fmt::format("a read of the last pixel of a 1D image whose width is a multiple of {}",
                         hazard.bound);
  }
  return {};
}

}  // namespace gridsan
