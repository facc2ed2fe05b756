// Sums up what each of several devices has made of one launch, or of each point of a sweep.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "cli/recorder.hpp"
#include "cli/trial.hpp"
#include "profiles/device_profile.hpp"
#include "report/report.hpp"
#include "values/sweep.hpp"

namespace gridsan {

class DeviceTable {
 public:
  /// The sweep, the API and each device must outlive it.
  DeviceTable(const Sweep& sweep, const ApiRules& api) : sweep_(sweep), api_(api) {}

  void begin_row(const DeviceProfile& device);
  /// Adds a point to the row. Its outputs are compared with those of the first device that ran it with no
  /// error.
  void add(std::size_t index, const Graded& graded, std::vector<Trial::Output> outputs);

  [[nodiscard]] const std::vector<DeviceRow>& rows() const { return rows_; }

 private:
  struct Reference {
    const DeviceProfile* device;
    std::vector<Trial::Output> outputs;
  };

  [[nodiscard]] DeviceVerdict verdict_of(const Finding& finding) const;
  /// Empty if there is none.
  std::string difference(std::size_t index, std::vector<Trial::Output> outputs);

  const Sweep& sweep_;
  const ApiRules& api_;
  const DeviceProfile* device_ = nullptr;
  std::vector<DeviceRow> rows_;
  std::map<std::size_t, Reference> references_;
};

}  // namespace gridsan
