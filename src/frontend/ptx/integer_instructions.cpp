// Integer arithmetic, which wraps unless it saturates.
#include "frontend/ptx/numbers.hpp"

namespace gridsan::ptx {
namespace {

Type take_integer_type(Operation& op) {
  const Type type = op.take_type();
  require(type.bits() >= 16 && type.bits() <= 64, "an integer type is expected");
  return type;
}

llvm::Value* widen(Builder& builder, llvm::Value* value, bool is_signed) {
  return builder.CreateIntCast(value, builder.getIntNTy(2 * value->getType()->getIntegerBitWidth()),
                               is_signed);
}

/// A sum or a difference, with the carry that `addc`, `subc` and `madc` take in and `.cc` gives out.
class Adder {
 public:
  explicit Adder(Operation& op)
      : op_(op),
        opcode_(op.opcode().starts_with("sub") ? llvm::Instruction::Sub : llvm::Instruction::Add),
        takes_carry_(op.opcode().ends_with('c')),
        gives_carry_(op.take("cc")),
        saturates_(op.take("sat")) {}

  llvm::Value* apply(llvm::Value* a, llvm::Value* b, Type type) const {
    Builder& builder = op_.builder();
    if (!takes_carry_ && !gives_carry_ && !saturates_) return builder.CreateBinOp(opcode_, a, b);
    const bool is_signed = saturates_ && type.is_signed();
    llvm::Value* wide =
        builder.CreateBinOp(opcode_, widen(builder, a, is_signed), widen(builder, b, is_signed));
    if (takes_carry_)
      wide =
          builder.CreateBinOp(opcode_, wide, builder.CreateZExt(op_.frame().read_carry(), wide->getType()));
    if (saturates_) return saturate(builder, wide, type);
    const Values halves = split(builder, wide, 2);
    if (gives_carry_) op_.write_carry(builder.CreateIsNotNull(halves[1]));
    return halves[0];
  }

 private:
  Operation& op_;
  llvm::Instruction::BinaryOps opcode_;
  bool takes_carry_;
  bool gives_carry_;
  bool saturates_;
};

void add_or_subtract(Operation& op) {
  const Type type = take_integer_type(op);
  const Adder adder(op);
  op.write(op.map_lanes(type, 2, [&](const Values& x) { return adder.apply(x[0], x[1], type.lane()); }));
}

void multiply(Operation& op) {
  Builder& builder = op.builder();
  const Type type = take_integer_type(op);
  const bool has_24_bits = op.opcode().ends_with("24");
  require(type.lanes == 1 && (!has_24_bits || type.bits() == 32), "a product of this type");
  const std::string part = op.take_one_of({"lo", "hi", "wide"});
  const auto factor = [&](std::size_t index) {
    llvm::Value* const value = op.read(index, type);
    return builder.CreateIntCast(has_24_bits ? builder.CreateTrunc(value, builder.getIntNTy(24)) : value,
                                 builder.getIntNTy(2 * type.bits()), type.is_signed());
  };
  llvm::Value* const left = factor(1);
  llvm::Value* product = builder.CreateMul(left, factor(2));
  if (part == "hi") product = builder.CreateLShr(product, has_24_bits ? 16 : type.bits());
  const Type result = part == "wide" ? type.doubled() : type;
  product = builder.CreateTrunc(product, builder.getIntNTy(result.bits()));
  op.write(op.opcode().starts_with("mad") ? Adder(op).apply(product, op.read(3, result), result) : product);
}

template <llvm::Instruction::BinaryOps if_signed, llvm::Instruction::BinaryOps if_unsigned>
void divide(Operation& op) {
  const Type type = take_integer_type(op);
  op.skip_unless_guarded();
  op.write(op.map_lanes(type, 2, [&](const Values& x) {
    // Not folded, so that a constant divisor of zero is still there to be reported.
    return op.builder().Insert(
        llvm::BinaryOperator::Create(type.is_signed() ? if_signed : if_unsigned, x[0], x[1]));
  }));
}

llvm::Value* least(Builder& builder, llvm::Value* a, llvm::Value* b, Type type) {
  return builder.CreateBinaryIntrinsic(type.is_signed() ? llvm::Intrinsic::smin : llvm::Intrinsic::umin, a,
                                       b);
}

llvm::Value* greatest(Builder& builder, llvm::Value* a, llvm::Value* b, Type type) {
  return builder.CreateBinaryIntrinsic(type.is_signed() ? llvm::Intrinsic::smax : llvm::Intrinsic::umax, a,
                                       b);
}

template <auto choose>
void extreme(Operation& op) {
  const Type type = take_integer_type(op);
  const bool rectifies = op.take("relu");
  op.write(op.map_lanes(type, 2, [&](const Values& x) {
    llvm::Value* const chosen = choose(op.builder(), x[0], x[1], type);
    return rectifies ? greatest(op.builder(), chosen, constant_like(chosen, 0), type) : chosen;
  }));
}

void add_absolute_difference(Operation& op) {
  Builder& builder = op.builder();
  const Type type = take_integer_type(op);
  op.write(op.map_lanes(type, 3, [&](const Values& x) {
    llvm::Value* const high = greatest(builder, x[0], x[1], type);
    return builder.CreateAdd(builder.CreateSub(high, least(builder, x[0], x[1], type)), x[2]);
  }));
}

void absolute(Operation& op) {
  op.write(op.map_lanes(take_integer_type(op), 1, [&](const Values& x) {
    return op.builder().CreateBinaryIntrinsic(llvm::Intrinsic::abs, x[0], op.builder().getFalse());
  }));
}

void negate(Operation& op) {
  op.write(
      op.map_lanes(take_integer_type(op), 1, [&](const Values& x) { return op.builder().CreateNeg(x[0]); }));
}

}  // namespace

const Handlers& integer_instructions() {
  static const Handlers handlers{
      {"add", add_or_subtract},
      {"addc", add_or_subtract},
      {"sub", add_or_subtract},
      {"subc", add_or_subtract},
      {"mul", multiply},
      {"mul24", multiply},
      {"mad", multiply},
      {"mad24", multiply},
      {"madc", multiply},
      {"div", divide<llvm::Instruction::SDiv, llvm::Instruction::UDiv>},
      {"rem", divide<llvm::Instruction::SRem, llvm::Instruction::URem>},
      {"min", extreme<least>},
      {"max", extreme<greatest>},
      {"sad", add_absolute_difference},
      {"abs", absolute},
      {"neg", negate},
  };
  return handlers;
}

}  // namespace gridsan::ptx
