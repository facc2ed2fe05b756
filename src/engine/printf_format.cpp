#include "engine/printf_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "support/c_locale.hpp"

namespace gridsan {
namespace {

using Type = PrintfArgument::Type;

/// Bounds a width or a precision, and so the memory that one conversion takes.
constexpr int widest_field = 1 << 16;

/// `%[flags][width][.precision][vector][length]letter`
struct Conversion {
  std::string_view text;
  std::string flags;
  int width = 0;
  int precision = -1;            ///< Negative for none, as in C.
  std::size_t vector_lanes = 0;  ///< 0 for a scalar.
  std::uint32_t lane_bytes = 0;  ///< As the length modifier has it; 0 for none.
  char letter = 0;
};

std::optional<Type> type_taken_by(char letter) {
  const auto among = [letter](std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  if (among("diouxXc")) return Type::integer;
  if (among("fFeEgGaA")) return Type::floating;
  if (among("sp")) return Type::pointer;
  return std::nullopt;
}

std::string describe(Type type, std::size_t lanes) {
  if (type == Type::pointer) return "a pointer";
  if (lanes > 1)
    return fmt::format("a vector of {} {}", lanes,
                       type == Type::integer ? "integers" : "floating-point values");
  return type == Type::integer ? "an integer" : "a floating-point value";
}

long long sign_extend(std::uint64_t bits, std::uint32_t bytes) {
  const std::uint32_t spare = 64 - (8 * bytes);
  return static_cast<long long>(bits << spare) >> spare;
}

unsigned long long zero_extend(std::uint64_t bits, std::uint32_t bytes) {
  const std::uint32_t spare = 64 - (8 * bytes);
  return (bits << spare) >> spare;
}

double floating_value(std::uint64_t bits, std::uint32_t bytes) {
  if (bytes == 2) return static_cast<double>(std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits)));
  return bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

/// Has the C library print one value.
template <typename Value>
std::string print(const Conversion& conversion, std::string_view length, Value value) {
  const CLocale locale;
  const std::string format = fmt::format("%{}*.*{}{}", conversion.flags, length, conversion.letter);
  const auto print_to = [&](char* buffer, std::size_t size) {
    return std::snprintf(buffer, size, format.c_str(), conversion.width, conversion.precision, value);
  };
  std::string text(static_cast<std::size_t>(std::max(print_to(nullptr, 0), 0)), '\0');
  print_to(text.data(), text.size() + 1);
  return text;
}

std::string pad(const Conversion& conversion, std::string_view text) {
  const int width = std::abs(conversion.width);
  const bool left = conversion.width < 0 || conversion.flags.find('-') != std::string::npos;
  const std::string blanks(static_cast<std::size_t>(std::max<std::ptrdiff_t>(width - std::ssize(text), 0)),
                           ' ');
  return left ? std::string(text) + blanks : blanks + std::string(text);
}

class Formatter {
 public:
  Formatter(std::string_view format, std::span<const PrintfArgument> arguments,
            const StringReader& read_string)
      : rest_(format), arguments_(arguments), read_string_(read_string) {}

  PrintfResult run() && {
    while (!rest_.empty()) {
      if (skip("%%")) {
        result_.text += '%';
      } else if (rest_.front() == '%') {
        convert(parse_conversion());
      } else {
        result_.text += rest_.front();
        rest_.remove_prefix(1);
      }
    }
    return std::move(result_);
  }

 private:
  void complain(std::string problem) {
    if (result_.problem.empty()) result_.problem = std::move(problem);
  }

  bool skip(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  std::string_view take_while(std::string_view characters) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(characters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  const PrintfArgument* next_argument() { return used_ < arguments_.size() ? &arguments_[used_++] : nullptr; }

  int parse_number() {
    int number = 0;
    for (const char digit : take_while("0123456789"))
      number = std::min((number * 10) + (digit - '0'), widest_field);
    return number;
  }

  int parse_field() {
    if (!skip("*")) return parse_number();
    const PrintfArgument* argument = next_argument();
    if (argument != nullptr && argument->type == Type::integer && argument->lanes.size() == 1)
      return std::clamp(static_cast<int>(argument->lanes[0]), -widest_field, widest_field);
    complain("`*` needs an integer argument");
    return 0;
  }

  std::uint32_t parse_length() {
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 8> lengths{
        {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}, {"z", 8}, {"j", 8}, {"t", 8}}};
    for (const auto& [modifier, bytes] : lengths)
      if (skip(modifier)) return bytes;
    return 0;
  }

  Conversion parse_conversion() {
    const std::string_view start = rest_;
    rest_.remove_prefix(1);
    Conversion conversion;
    conversion.flags = take_while("-+ #0");
    conversion.width = parse_field();
    if (skip(".")) conversion.precision = parse_field();
    if (skip("v")) conversion.vector_lanes = static_cast<std::size_t>(std::max(parse_number(), 1));
    conversion.lane_bytes = parse_length();
    if (!rest_.empty()) {
      conversion.letter = rest_.front();
      rest_.remove_prefix(1);
    }
    conversion.text = start.substr(0, start.size() - rest_.size());
    return conversion;
  }

  /// Null, after a complaint, if there is nothing that the conversion can print.
  const PrintfArgument* argument_for(const Conversion& conversion) {
    const std::optional<Type> type = type_taken_by(conversion.letter);
    if (!type || conversion.vector_lanes == 1) {
      complain(fmt::format("`{}` is not a valid conversion", conversion.text));
      return nullptr;
    }
    const PrintfArgument* argument = next_argument();
    if (argument == nullptr) {
      complain(fmt::format("`{}` has no argument", conversion.text));
      return nullptr;
    }
    const std::size_t lanes = std::max<std::size_t>(conversion.vector_lanes, 1);
    if (argument->type != *type || argument->lanes.size() != lanes) {
      complain(fmt::format("`{}` takes {}, but is given {}", conversion.text, describe(*type, lanes),
                           describe(argument->type, argument->lanes.size())));
      return argument->type == *type ? argument : nullptr;
    }
    check_size(conversion, *argument);
    return argument;
  }

  /// Scalars are promoted, and devices print the low bits of one that is too wide, as in `%d` of a thread id.
  void check_size(const Conversion& conversion, const PrintfArgument& argument) {
    const bool differs =
        conversion.vector_lanes == 0
            ? argument.type == Type::integer && conversion.lane_bytes > std::max(argument.lane_bytes, 4U)
            : conversion.lane_bytes != 0 && conversion.lane_bytes != argument.lane_bytes;
    if (differs)
      complain(fmt::format("`{}` takes values of {} bits, but is given {}", conversion.text,
                           8 * conversion.lane_bytes, 8 * argument.lane_bytes));
  }

  void convert(const Conversion& conversion) {
    const PrintfArgument* argument = argument_for(conversion);
    if (argument == nullptr) {
      result_.text += conversion.text;
      return;
    }
    std::string_view separator;
    for (const std::uint64_t bits : argument->lanes) {
      result_.text += std::exchange(separator, ",");
      result_.text += convert_lane(conversion, *argument, bits);
    }
  }

  [[nodiscard]] std::string convert_lane(const Conversion& conversion, const PrintfArgument& argument,
                                         std::uint64_t bits) const {
    if (argument.type == Type::floating)
      return print(conversion, "", floating_value(bits, argument.lane_bytes));
    const std::uint32_t unmodified = conversion.vector_lanes == 0 ? 4 : 8;
    const std::uint32_t bytes =
        std::min(conversion.lane_bytes == 0 ? unmodified : conversion.lane_bytes, argument.lane_bytes);
    switch (conversion.letter) {
      case 'd':
      case 'i': return print(conversion, "ll", sign_extend(bits, bytes));
      case 'c': return pad(conversion, std::string(1, static_cast<char>(bits)));
      case 'p': return pad(conversion, fmt::format("{:#x}", bits));
      case 's': {
        const std::size_t most =
            conversion.precision < 0 ? std::string::npos : static_cast<std::size_t>(conversion.precision);
        return pad(conversion, read_string_(bits).value_or("").substr(0, most));
      }
      default: return print(conversion, "ll", zero_extend(bits, bytes));
    }
  }

  std::string_view rest_;
  std::span<const PrintfArgument> arguments_;
  const StringReader& read_string_;
  std::size_t used_ = 0;
  PrintfResult result_;
};

}  // namespace

PrintfResult format_printf(std::string_view format, std::span<const PrintfArgument> arguments,
                           const StringReader& read_string) {
  return Formatter(format, arguments, read_string).run();
}

}  // namespace gridsan
