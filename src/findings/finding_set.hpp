// One defect is one finding, however often it is hit.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "findings/finding.hpp"

namespace gridsan {

/// Equal for the findings of one defect: see `Finding::identity`.
std::string defect_key(const Finding& finding);

/// Merged findings. Not thread-safe.
class FindingSet {
 public:
  /// Counts add and sweep values join. The first finding of the highest severity speaks for the defect.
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
