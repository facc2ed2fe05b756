#include "engine/scalar_ops.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace gridsan {
namespace {

double to_real(GridsanType type, std::uint64_t bits) {
  if (type == gridsan_type_f16) return std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits));
  return type == gridsan_type_f32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                  : std::bit_cast<double>(bits);
}

std::uint64_t from_real(GridsanType type, double value) {
  if (type == gridsan_type_f16) return std::bit_cast<std::uint16_t>(static_cast<_Float16>(value));
  return type == gridsan_type_f32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                  : std::bit_cast<std::uint64_t>(value);
}

/// A double has over twice the digits of the narrower types, so rounding twice gives what rounding once
/// would.
double combine_reals(GridsanOperator op, double left, double right) {
  switch (op) {
    case gridsan_op_add: return left + right;
    case gridsan_op_sub: return left - right;
    case gridsan_op_mul: return left * right;
    case gridsan_op_min: return std::fmin(left, right);
    default: return std::fmax(left, right);
  }
}

/// Flipping this bit makes unsigned comparison right for the type.
std::uint64_t sign_of(GridsanType type) { return is_signed(type) ? mask_of(type) / 2 + 1 : 0; }

std::uint64_t combine_integers(GridsanOperator op, GridsanType type, std::uint64_t left,
                               std::uint64_t right) {
  const auto is_less = [&] {
    return ((left & mask_of(type)) ^ sign_of(type)) < ((right & mask_of(type)) ^ sign_of(type));
  };
  switch (op) {
    case gridsan_op_add: return left + right;
    case gridsan_op_sub: return left - right;
    case gridsan_op_mul: return left * right;
    case gridsan_op_min: return is_less() ? left : right;
    case gridsan_op_max: return is_less() ? right : left;
    case gridsan_op_and: return left & right;
    case gridsan_op_or: return left | right;
    default: return left ^ right;
  }
}

}  // namespace

std::uint64_t combine(GridsanOperator op, GridsanType type, std::uint64_t left, std::uint64_t right) {
  if (!is_floating(type)) return combine_integers(op, type, left, right) & mask_of(type);
  return from_real(type, combine_reals(op, to_real(type, left), to_real(type, right)));
}

std::uint64_t identity(GridsanOperator op, GridsanType type) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  switch (op) {
    case gridsan_op_mul: return is_floating(type) ? from_real(type, 1) : 1;
    case gridsan_op_min: return is_floating(type) ? from_real(type, infinity) : mask_of(type) ^ sign_of(type);
    case gridsan_op_max: return is_floating(type) ? from_real(type, -infinity) : sign_of(type);
    case gridsan_op_and: return mask_of(type);
    default: return 0;
  }
}

}  // namespace gridsan
