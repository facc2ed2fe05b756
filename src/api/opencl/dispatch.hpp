#pragma once

#include <CL/cl_icd.h>

namespace gridsan::opencl {

/// What the loader calls through. No entry is null.
const cl_icd_dispatch& dispatch_table();

/// Fills the entries for what gridsan lacks with ones that say so.
void add_absent_calls(cl_icd_dispatch& table);

}  // namespace gridsan::opencl
