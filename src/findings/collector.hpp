#pragma once

#include <cstdint>
#include <mutex>

#include "findings/finding_set.hpp"

namespace gridsan {

/// Merges findings in memory.
class Collector : public FindingSink {
 public:
  void report(Finding finding) override;
  void count_launch() override;

  [[nodiscard]] Results results() const;
  /// Gives them, and starts afresh.
  Results take();

 private:
  mutable std::mutex mutex_;
  FindingSet findings_;
  std::uint64_t launches_ = 0;
};

}  // namespace gridsan
