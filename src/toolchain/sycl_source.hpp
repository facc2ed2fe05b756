// SYCL sources, as the commands and the toolchain see them.
#pragma once

#include "frontend/sycl/compile.hpp"
#include "support/words.hpp"
#include "toolchain/cuda_headers.hpp"
#include "toolchain/run_tool.hpp"

namespace gridsan {

HeaderSet sycl_headers();

/// The kernels of all the sources, one DeviceCode for each source that has any. Nothing is linked or run.
/// Throws InputError.
std::vector<sycl::DeviceCode> sycl_device_code(const Words& sources, const Words& compile_flags,
                                               const RunTool& run_tool);

}  // namespace gridsan
