// How an entry point of a C API turns a call down.
#pragma once

#include <fmt/core.h>

#include <exception>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "findings/finding.hpp"

namespace gridsan {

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

/// Ends an entry point with an error code. Only `ApiBoundary::run` catches it.
class ApiError : public std::exception {
 public:
  ApiError(int code, std::optional<Misuse> misuse) : code_(code), misuse_(std::move(misuse)) {}

  [[nodiscard]] int code() const { return code_; }
  [[nodiscard]] const std::optional<Misuse>& misuse() const { return misuse_; }

 private:
  int code_;
  std::optional<Misuse> misuse_;
};

/// Fails the call with a finding.
[[noreturn]] void refuse(int code, Misuse misuse);

/// Fails the call with no finding: the program was free to ask, or the defect has been reported.
[[noreturn]] void decline(int code);

[[noreturn]] void refuse_formatted(int code, fmt::string_view message, fmt::format_args values);

template <class... Values>
void require(bool holds, int code, fmt::format_string<const Values&...> message, const Values&... values) {
  if (!holds) refuse_formatted(code, message, fmt::make_format_args(values...));
}

}  // namespace gridsan
