#include "engine/lane_functions.hpp"

#include <fmt/core.h>

namespace gridsan {
namespace {

constexpr unsigned quad_shuffle_family = 4;
constexpr unsigned simd_shuffle_family = 6;
constexpr unsigned reduction_family = 7;
constexpr unsigned complete_mac_family = 2;

/// A lower bound: a site does not tell a quad from a SIMD-group, nor a vote from the reduction that makes it.
unsigned least_family(const Site& site) {
  if (site.kind != SiteKind::collective) return 0;
  const bool is_arithmetic =
      site.collective == gridsan_collective_scan_inclusive ||
      (site.collective == gridsan_collective_reduce && site.op != gridsan_op_and && site.op != gridsan_op_or);
  return is_arithmetic ? reduction_family : quad_shuffle_family;
}

}  // namespace

std::optional<Finding> check_lane_functions(const LaunchRequest& request, const DeviceProfile& device,
                                            const ApiRules& api) {
  if (api.key != metal_rules.key || !device.metal || device.metal->mac_family >= complete_mac_family)
    return std::nullopt;
  for (const Site& site : request.info.sites) {
    if (least_family(site) <= device.metal->apple_family) continue;
    Finding finding{
        .kind = Kind::invalid_launch,
        .message =
            fmt::format("{} lacks this function, so it cannot build a pipeline for the kernel", device.name),
        .location = request.locate(site.position),
        .notes = {fmt::format(
            "its GPU family is Apple{}. Shuffles in a quad need Apple{}, those in a SIMD-group "
            "Apple{}, and reductions and matrices Apple{}; Mac{} will do too",
            device.metal->apple_family, quad_shuffle_family, simd_shuffle_family, reduction_family,
            complete_mac_family)},
        .help = "ask `supportsFamily:`, and fall back to a kernel that goes through threadgroup memory",
        .kernel = request.signature.name};
    finding.relate(request.caller, "launched here");
    return finding;
  }
  return std::nullopt;
}

}  // namespace gridsan
