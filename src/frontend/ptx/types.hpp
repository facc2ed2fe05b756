#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gridsan::ptx {

/// The type of a register or of an instruction. `f16x2` is two lanes of 16 bits.
struct Type {
  enum class Kind : std::uint8_t {
    bits,
    unsigned_integer,
    signed_integer,
    ieee_float,
    brain_float,
    predicate
  };
  Kind kind;
  unsigned lane_bits;
  unsigned lanes = 1;

  constexpr unsigned bits() const { return lane_bits * lanes; }
  constexpr Type lane() const { return {kind, lane_bits}; }
  constexpr Type doubled() const { return {kind, 2 * lane_bits}; }
  constexpr bool is_signed() const { return kind == Kind::signed_integer; }
  constexpr bool is_float() const { return kind == Kind::ieee_float || kind == Kind::brain_float; }
  constexpr bool operator==(const Type&) const = default;
};

inline constexpr Type pred{Type::Kind::predicate, 1};
inline constexpr Type b32{Type::Kind::bits, 32};
inline constexpr Type b64{Type::Kind::bits, 64};
inline constexpr Type f16{Type::Kind::ieee_float, 16};
inline constexpr Type f32{Type::Kind::ieee_float, 32};
inline constexpr Type f64{Type::Kind::ieee_float, 64};

/// `name` has no leading dot.
std::optional<Type> type_named(std::string_view name);

}  // namespace gridsan::ptx
