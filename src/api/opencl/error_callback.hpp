// Tells a context's error callback of the calls that fail.
#pragma once

#include <functional>

namespace gridsan::opencl {

/// Runs the body of the entry point `name`. If it refuses the call, tells the context that the call is about
/// (see `concern`), and passes the refusal on.
void run_telling_context(const char* name, const std::function<void()>& body);

}  // namespace gridsan::opencl
