// The boundary between a SYCL program and gridsan, which only a sycl::exception crosses.
#pragma once

#include <cstdint>
#include <functional>
#include <sycl/host/exception.hpp>

#include "api/common/guarded.hpp"
#include "api/common/refusal.hpp"
#include "runtime/device.hpp"
#include "symbols/host_caller.hpp"

namespace sycl::detail {

using gridsan::host_caller;
using gridsan::Kind;
using gridsan::LazyLocation;
using gridsan::Memory;
using gridsan::Misuse;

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

/// The one value of this type. It is never destroyed: programs make calls from their own static destructors.
template <class T>
gridsan::Guarded<T>::Access lock_global() {
  static auto& value = *new gridsan::Guarded<T>;
  return value.lock();
}

inline std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uint64_t>(pointer); }
inline void* pointer_to(std::uint64_t address) { return reinterpret_cast<void*>(address); }

}  // namespace sycl::detail
