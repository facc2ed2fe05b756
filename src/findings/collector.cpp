#include "findings/collector.hpp"

#include <utility>

namespace gridsan {

void Collector::report(Finding finding) {
  const std::scoped_lock lock(mutex_);
  findings_.add(std::move(finding));
}

void Collector::count_launch() {
  const std::scoped_lock lock(mutex_);
  ++launches_;
}

Results Collector::results() const {
  const std::scoped_lock lock(mutex_);
  return {.findings = findings_.sorted(), .launches = launches_};
}

Results Collector::take() {
  const std::scoped_lock lock(mutex_);
  return {.findings = std::exchange(findings_, {}).sorted(), .launches = std::exchange(launches_, 0)};
}

}  // namespace gridsan
