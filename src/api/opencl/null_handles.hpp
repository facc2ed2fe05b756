// A call that fails to create an object returns null, and a program that does not look passes that on. This
// is one mistake, so it gets one finding, however many calls are refused for it. Thread-safe.
//
// All nulls are alike: once a creation has failed, every null handle of its type is put down to that.
#pragma once

#include <functional>
#include <string_view>

#include "api/opencl/handle.hpp"

namespace gridsan::opencl {

/// Runs the body of the entry point `name`, and remembers it if that fails to create its object.
void run_noting_failed_creation(std::string_view name, const std::function<void()>& body);

/// Fails the call, with a finding unless one has already told where such a null comes from.
[[noreturn]] void refuse_null_handle(const HandleType& type, std::string_view argument, cl_int code);

}  // namespace gridsan::opencl
