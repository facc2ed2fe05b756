// Moves and conversions.
#include "frontend/ptx/numbers.hpp"

namespace gridsan::ptx {
namespace {

void move(Operation& op) {
  const Type type = op.take_type();
  const auto parts_of = [&](std::size_t index) {
    const std::size_t count = std::max<std::size_t>(op.operand(index).parts.size(), 1);
    require(type.bits() % count == 0, "the parts do not make up the type");
    return std::pair(count == 1 ? type : Type{Type::Kind::bits, static_cast<unsigned>(type.bits() / count)},
                     count);
  };
  const auto [source_part, source_count] = parts_of(1);
  const auto [target_part, target_count] = parts_of(0);
  op.write_vector(op.read_vector(1, source_part, source_count), target_part, target_count);
}

llvm::Value* round_to_integral(Builder& builder, llvm::Value* number, Rounding rounding) {
  constexpr std::array by_rounding{llvm::Intrinsic::roundeven, llvm::Intrinsic::trunc, llvm::Intrinsic::floor,
                                   llvm::Intrinsic::ceil};
  return builder.CreateUnaryIntrinsic(by_rounding.at(static_cast<std::size_t>(rounding)), number);
}

/// Saturates. A NaN gives 0, or just the top bit where either type has 64 bits.
llvm::Value* float_to_integer(Builder& builder, llvm::Value* number, Type to) {
  llvm::Value* const integer = builder.CreateIntrinsic(
      builder.getIntNTy(to.bits()),
      to.is_signed() ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat, number);
  if (to.bits() != 64 && !number->getType()->isDoubleTy()) return integer;
  return pick(builder, builder.CreateFCmpUNO(number, number),
              builder.getInt(llvm::APInt::getSignMask(to.bits())), integer);
}

void convert_from_integer(Operation& op, Type to, Type from) {
  Builder& builder = op.builder();
  require(to.lanes == 1, "an integer is converted to a pair");
  llvm::Value* const value = op.read(1, from);
  if (to.is_float()) {
    const Rounding rounding = rounding_named(op.take_one_of({"rn", "rz", "rm", "rp"}));
    op.write(encode_integer(builder, value, from.is_signed(), to, rounding));
  } else if (op.take("sat")) {
    llvm::Type* const wide = builder.getIntNTy(2 * std::max(to.bits(), from.bits()));
    op.write(saturate(builder, builder.CreateIntCast(value, wide, from.is_signed()), to), to.is_signed());
  } else {
    op.write(builder.CreateIntCast(value, builder.getIntNTy(to.bits()), from.is_signed()), to.is_signed());
  }
}

void convert_from_float(Operation& op, Type to, Type from) {
  Builder& builder = op.builder();
  const bool flushes = op.take("ftz");
  const std::string integral = op.take_any({"rni", "rzi", "rmi", "rpi"});
  const auto source = [&](std::size_t index) {
    llvm::Value* const bits = op.read(index, from);
    llvm::Value* const number =
        decode(builder, flushes && from == f32 ? flush_subnormal(builder, bits, f32) : bits, from);
    return integral.empty() ? number : round_to_integral(builder, number, rounding_named(integral));
  };
  if (!to.is_float()) {
    require(!integral.empty() && to.lanes == 1, "a conversion to an integer must say how it rounds");
    op.take("sat");
    op.write(float_to_integer(builder, source(1), to), to.is_signed());
    return;
  }
  const Rounding rounding = rounding_named(op.take_any({"rn", "rz", "rm", "rp"}));
  const Clamp clamp(op);
  Values lanes;
  for (std::size_t index = to.lanes; index > 0; --index) {
    llvm::Value* const bits = encode(builder, clamp.apply(builder, source(index)), to.lane(), rounding);
    lanes.push_back(flushes && to == f32 ? flush_subnormal(builder, bits, f32) : bits);
  }
  op.write(join(builder, lanes));
}

void convert(Operation& op) {
  const Type to = op.take_type();
  const Type from = op.take_type();
  require(from.lanes == 1 && from.bits() <= 64 && to.bits() <= 64, "a conversion of such types");
  if (from.is_float())
    convert_from_float(op, to, from);
  else
    convert_from_integer(op, to, from);
}

}  // namespace

const Handlers& move_instructions() {
  static const Handlers handlers{{"mov", move}, {"cvt", convert}};
  return handlers;
}

}  // namespace gridsan::ptx
