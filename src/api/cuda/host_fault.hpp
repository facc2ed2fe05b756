#pragma once

namespace gridsan::cuda {

/// From here on, the host's use of a device pointer, or of freed pinned or managed memory, is a finding.
/// Other faults go to the handler that was there before.
void watch_host_faults();

}  // namespace gridsan::cuda
