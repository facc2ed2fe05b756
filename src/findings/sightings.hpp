#pragma once

#include <map>
#include <string>

#include "findings/finding_set.hpp"

namespace gridsan {

/// The defects met so far, for what tells of each as soon as it is found. Not thread-safe.
class Sightings {
 public:
  /// True if the defect is new, or graver than it has been.
  bool add(const Finding& finding) {
    const auto [gravest, is_new] = gravest_.try_emplace(defect_key(finding), finding.severity);
    if (!is_new && finding.severity <= gravest->second) return false;
    gravest->second = finding.severity;
    return true;
  }

 private:
  std::map<std::string, Severity> gravest_;
};

}  // namespace gridsan
