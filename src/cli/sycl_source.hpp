// SYCL sources, as the commands and the toolchain see them.
#pragma once

#include "cli/cuda_headers.hpp"
#include "cli/supervisor.hpp"
#include "cli/words.hpp"
#include "frontend/sycl/compile.hpp"

namespace gridsan {

HeaderSet sycl_headers();

/// The kernels of all the sources, one DeviceCode for each source that has any. Nothing is linked or run.
/// Throws InputError or Interrupted.
std::vector<sycl::DeviceCode> sycl_device_code(const Words& sources, const Words& compile_flags,
                                               Supervisor& supervisor);

}  // namespace gridsan
