// One defect is one finding, however often it is hit.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "findings/finding.hpp"

namespace gridsan {

/// What stands for the identity of a finding that has none.
std::string place_key(const Finding& finding);

/// Equal for the findings of one defect: see `Finding::identity`. Where devices are compared, what is an
/// error on one and a warning on another is two.
std::string defect_key(const Finding& finding);

/// Merged findings. Not thread-safe.
class FindingSet {
 public:
  /// Counts add; values and devices join. Of the gravest findings, that at the smallest point of the sweep
  /// speaks for the defect, and of those the first. So points may come in any order.
  void add(Finding finding);

  /// Gravest first, then in the order of the source, so the order does not depend on who reported first.
  [[nodiscard]] std::vector<Finding> sorted() const;

 private:
  std::map<std::string, Finding> by_defect_;
};

/// All that a run found.
struct Results {
  std::vector<Finding> findings;
  std::uint64_t launches = 0;

  [[nodiscard]] std::uint64_t count(Severity severity) const;
  [[nodiscard]] bool is_all_checked() const;
};

}  // namespace gridsan
