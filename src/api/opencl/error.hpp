// How an entry point turns a call down.
#pragma once

#include <CL/cl.h>
#include <fmt/core.h>

#include <exception>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "findings/finding.hpp"

namespace gridsan::opencl {

/// An earlier line of the host program that has a part in a misuse.
struct Mention {
  LazyLocation place;
  std::string what;
};

/// What is wrong with the current call.
struct Misuse {
  Kind kind = Kind::api_misuse;
  std::string message;  ///< Follows the call's name. Arguments are named as in the specification.
  std::vector<Mention> mentions;
  std::string help;  ///< Empty for the usual fix of the error code.
  std::string kernel;
};

/// Ends an entry point with an error code. Only `api_call` catches it.
class ApiError : public std::exception {
 public:
  ApiError(cl_int code, std::optional<Misuse> misuse) : code_(code), misuse_(std::move(misuse)) {}

  [[nodiscard]] cl_int code() const { return code_; }
  [[nodiscard]] const std::optional<Misuse>& misuse() const { return misuse_; }

 private:
  cl_int code_;
  std::optional<Misuse> misuse_;
};

/// Fails the call with a finding.
[[noreturn]] void refuse(cl_int code, Misuse misuse);

/// Fails the call with no finding: the program was free to ask, or the defect has been reported.
[[noreturn]] void decline(cl_int code);

[[noreturn]] void refuse_formatted(cl_int code, fmt::string_view message, fmt::format_args values);

template <class... Values>
void require(bool holds, cl_int code, fmt::format_string<const Values&...> message, const Values&... values) {
  if (!holds) refuse_formatted(code, message, fmt::make_format_args(values...));
}

/// Quotes an argument's name, and leaves a phrase as it is.
std::string quote(std::string_view argument);

void require_pointer(const void* pointer, std::string_view argument);

/// An array and its length must be given together, or not at all.
void require_paired(const void* array, std::size_t count, std::string_view argument,
                    cl_int code = CL_INVALID_VALUE);

/// For a callback and the `user_data` that goes with it.
void require_callback_for(const void* user_data, bool has_callback);

/// The finding for a misuse by `call`. `code` is what the call returns: CL_SUCCESS if it goes ahead.
Finding describe(const Misuse& misuse, std::string_view call, cl_int code, const LazyLocation& caller);

}  // namespace gridsan::opencl
