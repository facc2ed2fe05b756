// The boundary between a SYCL program and gridsan, which only a sycl::exception crosses.
#pragma once

#include <cstdint>
#include <functional>
#include <sycl/host/exception.hpp>

#include "api/common/globals.hpp"
#include "api/common/pointers.hpp"
#include "api/common/refusal.hpp"
#include "runtime/device.hpp"
#include "symbols/host_caller.hpp"

namespace sycl::detail {

using gridsan::address_of;
using gridsan::host_caller;
using gridsan::Kind;
using gridsan::LazyLocation;
using gridsan::lock_global;
using gridsan::Memory;
using gridsan::Misuse;
using gridsan::pointer_to;

/// Throws gridsan::ProfileError, so the first use must be inside `api_call`.
gridsan::Device& simulator();

/// Runs the body of a call, which must run none of the program's code. A refusal becomes a finding at the
/// caller's line, and then an exception. `name` must be a literal.
void api_call(const char* name, const std::function<void()>& body, const LazyLocation& caller = {});

/// For a defect that an implementation does not notice: the call goes on.
void report(const char* name, const Misuse& misuse);

/// Throws the class that SYCL 1.2.1 has for the code.
[[noreturn]] void throw_error(errc code, const std::string& what);

[[noreturn]] inline void refuse(errc code, Misuse misuse) {
  gridsan::refuse(static_cast<int>(code), std::move(misuse));
}

}  // namespace sycl::detail
