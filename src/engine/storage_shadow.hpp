// What the engine keeps about a storage, beside its bytes.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/global_stamps.hpp"
#include "engine/pages.hpp"
#include "findings/finding.hpp"

namespace gridsan {

/// A launch that fell short of the end of its output. It is no finding if something else fills the rest.
struct ShortLaunch {
  std::uint64_t offset;  ///< The first byte that more threads would have written.
  Finding finding;
};

struct StorageShadow {
  Pages own_bytes;  ///< Empty where the host owns them.

  Pages undefined;  ///< As in ObjectView.
  std::uint8_t defined_mark = 0;
  /// All bytes before this are defined. Later ones may be.
  std::uint64_t defined_prefix = 0;

  GlobalStamps stamps;

  std::uint64_t kernel_written_end = 0;  ///< No kernel has written at or past this.
  std::optional<ShortLaunch> short_launch;
};

}  // namespace gridsan
