// The commands that move bytes without a kernel.
#pragma once

#include <optional>
#include <vector>

#include "engine/footprint.hpp"
#include "findings/finding.hpp"
#include "runtime/commands.hpp"

namespace gridsan {

struct TransferOutcome {
  std::vector<Footprint> footprints;
  std::optional<Finding> finding;  ///< About what the host has read.
};

TransferOutcome transfer(const CopyCommand& copy);
TransferOutcome transfer(const FillCommand& fill);
TransferOutcome transfer(const HostAccessCommand& access);

}  // namespace gridsan
