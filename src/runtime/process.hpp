// What the API libraries of one process share.
#pragma once

#include <vector>

#include "findings/finding.hpp"
#include "runtime/device.hpp"

namespace gridsan {

/// Those that `process_device` has made.
std::vector<Device*> process_devices();

/// For a finding that is no one device's. Throws InputError.
void report_in_process(Finding finding);

}  // namespace gridsan
