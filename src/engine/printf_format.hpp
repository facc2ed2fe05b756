// A kernel's printf, as a function from a format and values to text.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gridsan {

struct PrintfArgument {
  enum class Type : std::uint8_t { integer, floating, pointer };
  Type type;
  std::uint32_t lane_bytes;
  std::span<const std::uint64_t> lanes;  ///< The bits of each lane, zero-extended. A scalar has one.
};

struct PrintfResult {
  std::string text;
  std::string
      problem;  ///< Empty, or how the format and the arguments disagree. `text` is then a best effort.
};

/// Reads the string at a device address. Nothing, if it cannot, in which case it has reported why.
using StringReader = std::function<std::optional<std::string>(std::uint64_t address)>;

/// C's conversions, and vectors as in `%v4hlf`. The result does not depend on the locale.
PrintfResult format_printf(std::string_view format, std::span<const PrintfArgument> arguments,
                           const StringReader& read_string);

}  // namespace gridsan
