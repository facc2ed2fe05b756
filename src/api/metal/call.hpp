// Metal's calls return no error code. One that Metal forbids is a finding, does nothing, and gives nil or 0.
#pragma once

#include <objc/runtime.h>

#include <functional>
#include <string>
#include <type_traits>

#include "api/common/globals.hpp"
#include "api/common/refusal.hpp"

namespace gridsan {
class Device;
}

namespace gridsan::metal {

/// Throws ProfileError if the chosen device has no Metal.
Device& simulator();

/// `name` must outlive the process. `caller` is needed only where the stack does not tell it.
void guarded_call(const char* name, const std::function<void()>& body,
                  const LazyLocation& caller = {}) noexcept;

/// The `name` of the call that this thread is in; empty if it is in none.
const char* call_name();

template <class Body>
auto api_call(SEL selector, const Body& body) {
  using Result = std::invoke_result_t<Body>;
  if constexpr (std::is_void_v<Result>) {
    guarded_call(sel_getName(selector), body);
  } else {
    Result result{};
    guarded_call(sel_getName(selector), [&] { result = body(); });
    return result;
  }
}

/// The one code of failure, which no program sees.
inline constexpr int refused = 1;

template <class... Values>
void require(bool holds, fmt::format_string<const Values&...> message, const Values&... values) {
  gridsan::require(holds, refused, message, values...);
}

/// Refuses a call for want of an object. That is no finding once gridsan itself has given nil for something
/// that it does not support.
[[noreturn]] void refuse_nil(Misuse misuse);
[[noreturn]] void refuse_unsupported(const std::string& what, std::string help = {});

/// These report without ending the call.
void report(const Misuse& misuse);
void warn(const std::string& message, std::string help);
void report_unsupported(const std::string& what, std::string help = {});

/// Whether anything has been reported as unsupported here.
bool has_gaps();

}  // namespace gridsan::metal
