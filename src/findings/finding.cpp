#include "findings/finding.hpp"

#include <utility>

namespace gridsan {

void Finding::relate(const LazyLocation& place, std::string what) {
  if (!place) return;
  if (std::optional<Location> found = place()) related.push_back({std::move(*found), std::move(what)});
}

}  // namespace gridsan
