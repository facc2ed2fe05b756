// What the scheduler knows of a command when it lets it run.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "findings/finding.hpp"
#include "runtime/clock.hpp"

namespace gridsan {

class PoolMarks;

/// How a command was submitted.
struct Submission {
  std::string_view name;
  LazyLocation caller;
  std::uint32_t queue = 0;  ///< From 1, in order of creation.
};

struct Turn {
  std::shared_ptr<const Submission> submission;
  std::shared_ptr<const PoolMarks> marks;  ///< As they were when it was submitted.
  CommandStamp stamp;
  Clock before;        ///< What queues and events order before it.
  Clock seen_by_host;  ///< That is ordered before it too, and before every later command.
  /// False if it follows every earlier command, and no queue exists that could get ahead of it.
  bool may_be_unordered = false;
  bool host_has_seen_all = false;  ///< Of the earlier commands.

  [[nodiscard]] bool follows(CommandStamp earlier) const {
    return before.covers(earlier) || seen_by_host.covers(earlier);
  }
};

}  // namespace gridsan
