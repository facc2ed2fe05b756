// A directed rounding is the nearest value, moved one step if that lies on the wrong side. A conversion
// that takes two steps first rounds to odd, which keeps the second from rounding twice.
#include "frontend/ptx/numbers.hpp"

namespace gridsan::ptx {
namespace {

/// A nearest float's bits, and whether the exact value lies to either side of it.
struct Nearest {
  llvm::Value* bits;
  llvm::Value* is_too_low;
  llvm::Value* is_too_high;
};

llvm::Value* bits_of(Builder& builder, llvm::Value* number) {
  return builder.CreateBitCast(number, builder.getIntNTy(number->getType()->getScalarSizeInBits()));
}

llvm::Value* round_directed(Builder& builder, const Nearest& nearest, Rounding rounding) {
  if (rounding == Rounding::nearest) return nearest.bits;
  llvm::Value* const is_negative = builder.CreateIsNeg(nearest.bits);
  llvm::Value* must_move = rounding == Rounding::up ? nearest.is_too_low : nearest.is_too_high;
  llvm::Value* shrinks = rounding == Rounding::up ? is_negative : builder.CreateNot(is_negative);
  if (rounding == Rounding::toward_zero) {
    must_move = pick(builder, is_negative, nearest.is_too_low, nearest.is_too_high);
    shrinks = builder.getTrue();
  }
  llvm::Value* const step = builder.CreateZExt(must_move, nearest.bits->getType());
  return builder.CreateAdd(nearest.bits, pick(builder, shrinks, builder.CreateNeg(step), step));
}

llvm::Value* round_to_odd(Builder& builder, const Nearest& nearest, Type type) {
  llvm::Value* const is_inexact = builder.CreateOr(nearest.is_too_low, nearest.is_too_high);
  llvm::Value* const truncated = round_directed(builder, nearest, Rounding::toward_zero);
  return decode(builder, builder.CreateOr(truncated, builder.CreateZExt(is_inexact, truncated->getType())),
                type);
}

Nearest compare_with(Builder& builder, llvm::Value* bits, Type type, llvm::Value* exact) {
  llvm::Value* const number = builder.CreateFPExt(decode(builder, bits, type), exact->getType());
  return {bits, builder.CreateFCmpOLT(number, exact), builder.CreateFCmpOGT(number, exact)};
}

llvm::Value* nearest_16_bits(Builder& builder, llvm::Value* single, Type type) {
  llvm::Value* rounded = nullptr;
  if (type == f16) {
    rounded = bits_of(builder, builder.CreateFPTrunc(single, builder.getHalfTy()));
  } else {
    llvm::Value* const bits = bits_of(builder, single);
    llvm::Value* const is_odd = builder.CreateAnd(builder.CreateLShr(bits, 16), 1);
    rounded =
        split(builder, builder.CreateAdd(bits, builder.CreateAdd(is_odd, builder.getInt32(0x7fff))), 2)[1];
  }
  constexpr std::uint16_t canonical_nan = 0x7fff;
  return pick(builder, builder.CreateFCmpUNO(single, single), builder.getInt16(canonical_nan), rounded);
}

/// A double holds each half of the integer exactly, and also the error of their sum.
Nearest nearest_double(Builder& builder, llvm::Value* integer, bool is_signed) {
  const auto to_double = [&](llvm::Value* part, bool has_sign) {
    return has_sign ? builder.CreateSIToFP(part, builder.getDoubleTy())
                    : builder.CreateUIToFP(part, builder.getDoubleTy());
  };
  llvm::Value* const high = to_double(builder.CreateAnd(integer, 0xffffffff00000000), is_signed);
  llvm::Value* const low = to_double(builder.CreateAnd(integer, 0xffffffff), false);
  llvm::Value* const sum = builder.CreateFAdd(high, low);
  llvm::Value* const low_as_added = builder.CreateFSub(sum, high);
  return {bits_of(builder, sum), builder.CreateFCmpOLT(low_as_added, low),
          builder.CreateFCmpOGT(low_as_added, low)};
}

}  // namespace

Rounding rounding_named(std::string_view modifier) {
  if (modifier.starts_with("rz")) return Rounding::toward_zero;
  if (modifier.starts_with("rm")) return Rounding::down;
  return modifier.starts_with("rp") ? Rounding::up : Rounding::nearest;
}

llvm::Value* decode(Builder& builder, llvm::Value* bits, Type type) {
  if (type == f64) return builder.CreateBitCast(bits, builder.getDoubleTy());
  if (type == f16)
    return builder.CreateFPExt(builder.CreateBitCast(bits, builder.getHalfTy()), builder.getFloatTy());
  return builder.CreateBitCast(type == f32 ? bits : join(builder, {builder.getInt16(0), bits}),
                               builder.getFloatTy());
}

llvm::Value* encode(Builder& builder, llvm::Value* number, Type type, Rounding rounding) {
  if (type == f64) return bits_of(builder, builder.CreateFPExt(number, builder.getDoubleTy()));
  if (number->getType()->isDoubleTy()) {
    llvm::Value* const single = bits_of(builder, builder.CreateFPTrunc(number, builder.getFloatTy()));
    const Nearest nearest = compare_with(builder, single, f32, number);
    if (type == f32) return round_directed(builder, nearest, rounding);
    number = round_to_odd(builder, nearest, f32);
  }
  if (type == f32) return bits_of(builder, number);
  return round_directed(builder, compare_with(builder, nearest_16_bits(builder, number, type), type, number),
                        rounding);
}

llvm::Value* encode_integer(Builder& builder, llvm::Value* integer, bool is_signed, Type type,
                            Rounding rounding) {
  const Nearest nearest =
      nearest_double(builder, builder.CreateIntCast(integer, builder.getInt64Ty(), is_signed), is_signed);
  if (type == f64) return round_directed(builder, nearest, rounding);
  return encode(builder, round_to_odd(builder, nearest, f64), type, rounding);
}

llvm::Value* flush_subnormal(Builder& builder, llvm::Value* bits, Type type) {
  const unsigned exponent_bits = type == f16 ? 5 : 8 + (type == f64 ? 3 : 0);
  const auto exponent =
      llvm::APInt::getBitsSet(type.bits(), type.bits() - 1 - exponent_bits, type.bits() - 1);
  return pick(builder, builder.CreateIsNull(builder.CreateAnd(bits, exponent)),
              builder.CreateAnd(bits, llvm::APInt::getSignMask(type.bits())), bits);
}

llvm::Value* Clamp::apply(Builder& builder, llvm::Value* number) const {
  llvm::Value* const zero = llvm::ConstantFP::get(number->getType(), 0);
  llvm::Value* const one = llvm::ConstantFP::get(number->getType(), 1);
  // Saturation turns a NaN into zero, and rectification keeps it.
  if (saturates_) return builder.CreateMinNum(builder.CreateMaximumNum(number, zero), one);
  return rectifies_ ? builder.CreateMaximum(number, zero) : number;
}

llvm::Value* saturate(Builder& builder, llvm::Value* wide, Type type) {
  const unsigned width = wide->getType()->getIntegerBitWidth();
  const unsigned magnitude = type.bits() - (type.is_signed() ? 1 : 0);
  const llvm::APInt highest = llvm::APInt::getLowBitsSet(width, magnitude);
  const llvm::APInt lowest = type.is_signed() ? ~highest : llvm::APInt::getZero(width);
  wide = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smin, wide, builder.getInt(highest));
  wide = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, wide, builder.getInt(lowest));
  return builder.CreateTrunc(wide, builder.getIntNTy(type.bits()));
}

llvm::Value* constant_like(const llvm::Value* like, std::int64_t value) {
  return llvm::ConstantInt::getSigned(like->getType(), value);
}

}  // namespace gridsan::ptx
