// How an entry point turns a call down.
#pragma once

#include <CL/cl.h>

#include <string>

#include "api/common/refusal.hpp"

namespace gridsan::opencl {

/// Quotes an argument's name, and leaves a phrase as it is.
std::string quote(std::string_view argument);

void require_pointer(const void* pointer, std::string_view argument);

/// An array and its length must be given together, or not at all.
void require_paired(const void* array, std::size_t count, std::string_view argument,
                    cl_int code = CL_INVALID_VALUE);

/// For a callback and the `user_data` that goes with it.
void require_callback_for(const void* user_data, bool has_callback);

/// Says what a call that fails returns, and the usual fix.
void explain_code(Finding& finding, cl_int code);

}  // namespace gridsan::opencl
