#include "values/scalars.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "support/bfloat.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

struct Bfloat {
  Bfloat() = default;
  explicit Bfloat(Number value) : bits(round_to_bfloat(static_cast<double>(value))) {}
  explicit operator Number() const { return std::bit_cast<float>(std::uint32_t{bits} << 16U); }

  std::uint16_t bits;
};

/// Calls `function` with a zero of the C++ type that stands for `type`.
template <typename Function>
auto with_type(ScalarType type, Function function) {
  switch (type) {
    case ScalarType::i8: return function(std::int8_t{});
    case ScalarType::u8: return function(std::uint8_t{});
    case ScalarType::i16: return function(std::int16_t{});
    case ScalarType::u16: return function(std::uint16_t{});
    case ScalarType::i32: return function(std::int32_t{});
    case ScalarType::u32: return function(std::uint32_t{});
    case ScalarType::i64: return function(std::int64_t{});
    case ScalarType::u64: return function(std::uint64_t{});
    case ScalarType::f16: return function(_Float16{});
    case ScalarType::bf16: return function(Bfloat{});
    case ScalarType::f32: return function(float{});
    case ScalarType::f64: break;
  }
  return function(double{});
}

Number rounded_to(ScalarType type, Number value) {
  std::array<std::byte, 8> bytes{};
  store_scalar(type, value, bytes.data());
  return load_scalar(type, bytes.data());
}

template <typename Real>
std::string format_real(Real value) {
  std::array<char, 400> text{};  // The smallest double has 324 decimals.
  const auto format =
      std::abs(value) <= Real{1e15} ? std::chars_format::fixed : std::chars_format::scientific;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
}

std::string format_half(ScalarType type, double value) {
  for (int decimals = 0;; ++decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (rounded_to(type, parse_number<double>(text).value_or(value)) == value) return text;
  }
}

std::string describe(ScalarType type) {
  const bool is_signed = rounded_to(type, -1) < 0;
  const char* const whole = is_signed ? "signed integer" : "unsigned integer";
  return fmt::format("{}-bit {}", 8 * size_of(type), is_real(type) ? "float" : whole);
}

}  // namespace

Number load_scalar(ScalarType type, const std::byte* from) {
  return with_type(type, [from](auto value) {
    std::memcpy(&value, from, sizeof value);
    return static_cast<Number>(value);
  });
}

void store_scalar(ScalarType type, Number value, std::byte* to) {
  with_type(type, [=]<typename Type>(Type stored) {
    if constexpr (std::is_integral_v<Type>) {
      const auto magnitude = static_cast<std::uint64_t>(std::abs(value));
      stored = static_cast<Type>(value < 0 ? -magnitude : magnitude);
    } else {
      stored = static_cast<Type>(value);
    }
    std::memcpy(to, &stored, sizeof stored);
  });
}

void require_fit(ScalarType type, Number value) {
  const bool fits = is_real(type) ? std::isinf(rounded_to(type, value)) == std::isinf(value)
                                  : std::abs(value) < 0x1p64L && rounded_to(type, value) == value;
  if (!fits) throw InputError(fmt::format("{} is no {}", value, describe(type)));
}

std::string format_scalar(ScalarType type, Number value) {
  if (std::isnan(value)) return "nan";
  if (std::isinf(value)) return value < 0 ? "-inf" : "inf";
  if (type == ScalarType::f16 || type == ScalarType::bf16)
    return format_half(type, static_cast<double>(rounded_to(type, value)));
  if (type == ScalarType::f32) return format_real(static_cast<float>(value));
  if (type == ScalarType::f64) return format_real(static_cast<double>(value));
  return fmt::format("{}{}", value < 0 ? "-" : "", static_cast<std::uint64_t>(std::abs(value)));
}

void convert_scalars(const ScalarSequence& from, const std::byte* source, const ScalarSequence& to,
                     std::byte* target) {
  for (std::uint64_t index = 0; index < to.size(); ++index) {
    const ScalarType type = to.type(index);
    if (from.type(index) == type) {
      std::memcpy(target + to.offset(index), source + from.offset(index), size_of(type));
      continue;
    }
    const Number value = load_scalar(from.type(index), source + from.offset(index));
    require_fit(type, value);
    store_scalar(type, value, target + to.offset(index));
  }
}

}  // namespace gridsan
