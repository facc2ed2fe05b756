// Logic, shifts and bit fields. They are made of masks and shifts, through which undefined bits are followed
// exactly, and no shift is by as much as its operand's width.
#include "frontend/ptx/numbers.hpp"

namespace gridsan::ptx {
namespace {

Type take_word_type(Operation& op) {
  const Type type = op.take_type();
  require(type.lanes == 1 && type.bits() >= 16 && type.bits() <= 64, "an integer type is expected");
  return type;
}

llvm::Value* at_most(Builder& builder, llvm::Value* value, unsigned limit) {
  return builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, value, constant_like(value, limit));
}

/// `amount` has 32 bits, and may be any number.
llvm::Value* shifted(Builder& builder, llvm::Instruction::BinaryOps shift, llvm::Value* value,
                     llvm::Value* amount) {
  const unsigned width = value->getType()->getIntegerBitWidth();
  llvm::Value* const result = builder.CreateBinOp(
      shift, value, builder.CreateZExtOrTrunc(at_most(builder, amount, width - 1), value->getType()));
  if (shift == llvm::Instruction::AShr) return result;
  llvm::Value* const is_within = builder.CreateICmpULT(amount, builder.getInt32(width));
  return builder.CreateAnd(result, builder.CreateSExt(is_within, value->getType()));
}

llvm::Value* low_mask(Builder& builder, Type type, llvm::Value* length) {
  llvm::Value* const ones = builder.getInt(llvm::APInt::getAllOnes(type.bits()));
  return builder.CreateNot(shifted(builder, llvm::Instruction::Shl, ones, length));
}

template <llvm::Instruction::BinaryOps opcode>
void logic(Operation& op) {
  op.write(op.map_lanes(op.take_type(), 2,
                        [&](const Values& x) { return op.builder().CreateBinOp(opcode, x[0], x[1]); }));
}

void invert(Operation& op) { op.write(op.builder().CreateNot(op.read(1, op.take_type()))); }

void logical_not(Operation& op) { op.write(op.builder().CreateIsNull(op.read(1, take_word_type(op)))); }

/// The function of `inputs` with this truth table, in which the first input is the highest bit of the index.
llvm::Value* look_up(Builder& builder, std::uint64_t table, llvm::ArrayRef<llvm::Value*> inputs) {
  if (inputs.empty()) return builder.getInt32(table != 0 ? ~0U : 0);
  const unsigned half = 1U << (inputs.size() - 1);
  const std::uint64_t if_set = table >> half;
  const std::uint64_t if_clear = table & ((1U << half) - 1);
  llvm::Value* const where_clear = look_up(builder, if_clear, inputs.drop_front());
  if (if_set == if_clear) return where_clear;
  return blend(builder, inputs.front(), look_up(builder, if_set, inputs.drop_front()), where_clear);
}

void logic_of_three(Operation& op) {
  op.take_one_of({"b32"});
  op.write(
      op.map_lanes(b32, 3, [&](const Values& x) { return look_up(op.builder(), op.constant(4) & 0xff, x); }));
}

void shift(Operation& op) {
  const Type type = take_word_type(op);
  const auto right = type.is_signed() ? llvm::Instruction::AShr : llvm::Instruction::LShr;
  llvm::Value* const value = op.read(1, type);
  op.write(
      shifted(op.builder(), op.opcode() == "shl" ? llvm::Instruction::Shl : right, value, op.read(2, b32)));
}

llvm::Value* wrap_or_clamp(Operation& op, const std::string& mode, std::size_t index) {
  llvm::Value* const amount = op.read(index, b32);
  return mode == "wrap" ? op.builder().CreateAnd(amount, 31) : at_most(op.builder(), amount, 32);
}

void funnel_shift(Operation& op) {
  Builder& builder = op.builder();
  op.take_one_of({"b32"});
  llvm::Value* const both = join(builder, {op.read(1, b32), op.read(2, b32)});
  llvm::Value* const amount =
      builder.CreateZExt(wrap_or_clamp(op, op.take_one_of({"wrap", "clamp"}), 3), both->getType());
  op.write(op.take_one_of({"l", "r"}) == "l" ? split(builder, builder.CreateShl(both, amount), 2)[1]
                                             : split(builder, builder.CreateLShr(both, amount), 2)[0]);
}

void make_mask(Operation& op) {
  op.take_one_of({"b32"});
  const std::string mode = op.take_one_of({"wrap", "clamp"});
  llvm::Value* const mask = low_mask(op.builder(), b32, wrap_or_clamp(op, mode, 2));
  op.write(shifted(op.builder(), llvm::Instruction::Shl, mask, wrap_or_clamp(op, mode, 1)));
}

void extract_field(Operation& op) {
  Builder& builder = op.builder();
  const Type type = take_word_type(op);
  llvm::Value* const start = builder.CreateAnd(op.read(2, b32), 0xff);
  llvm::Value* const length = builder.CreateAnd(op.read(3, b32), 0xff);
  llvm::Value* const mask = low_mask(builder, type, length);
  if (!type.is_signed()) {
    op.write(builder.CreateAnd(shifted(builder, llvm::Instruction::LShr, op.read(1, type), start), mask));
    return;
  }
  llvm::Value* const field =
      builder.CreateAnd(shifted(builder, llvm::Instruction::AShr, op.read(1, type), start), mask);
  llvm::Value* const spare =
      builder.CreateSub(builder.getInt32(type.bits()), at_most(builder, length, type.bits()));
  op.write(shifted(builder, llvm::Instruction::AShr, shifted(builder, llvm::Instruction::Shl, field, spare),
                   spare));
}

void insert_field(Operation& op) {
  Builder& builder = op.builder();
  const Type type = take_word_type(op);
  llvm::Value* const start = builder.CreateAnd(op.read(3, b32), 0xff);
  llvm::Value* const mask = shifted(builder, llvm::Instruction::Shl,
                                    low_mask(builder, type, builder.CreateAnd(op.read(4, b32), 0xff)), start);
  llvm::Value* const field = shifted(builder, llvm::Instruction::Shl, op.read(1, type), start);
  op.write(blend(builder, mask, field, op.read(2, type)));
}

llvm::Value* leading_zeros(Builder& builder, llvm::Value* value) {
  return builder.CreateZExtOrTrunc(
      builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, value, builder.getFalse()), builder.getInt32Ty());
}

void count_leading_zeros(Operation& op) {
  op.write(leading_zeros(op.builder(), op.read(1, take_word_type(op))));
}

void find_highest_bit(Operation& op) {
  Builder& builder = op.builder();
  const Type type = take_word_type(op);
  llvm::Value* value = op.read(1, type);
  if (type.is_signed()) value = builder.CreateXor(value, builder.CreateAShr(value, type.bits() - 1));
  llvm::Value* const zeros = leading_zeros(builder, value);
  op.write(op.take("shiftamt") ? pick(builder, builder.CreateIsNull(value), builder.getInt32(~0U), zeros)
                               : builder.CreateSub(builder.getInt32(type.bits() - 1), zeros));
}

template <llvm::Intrinsic::ID id>
void unary(Operation& op) {
  op.write(op.builder().CreateUnaryIntrinsic(id, op.read(1, take_word_type(op))));
}

/// The four nibbles that a mode of `prmt` stands for, given the low two bits of its selector.
llvm::Value* selector_in_mode(Builder& builder, const std::string& mode, llvm::Value* selector) {
  static const std::map<std::string, std::uint64_t> tables{
      {"f4e", 0x6543'5432'4321'3210}, {"b4e", 0x0123'7012'6701'5670}, {"rc8", 0x3333'2222'1111'0000},
      {"ecl", 0x3333'3222'3211'3210}, {"ecr", 0x3210'2210'1110'0000}, {"rc16", 0x3232'1010'3232'1010},
  };
  return builder.CreateLShr(builder.getInt64(tables.at(mode)),
                            builder.CreateShl(builder.CreateAnd(selector, 3), 4));
}

void permute_bytes(Operation& op) {
  Builder& builder = op.builder();
  op.take_one_of({"b32"});
  llvm::Value* const bytes = join(builder, {op.read(1, b32), op.read(2, b32)});
  llvm::Value* selector = builder.CreateZExt(op.read(3, b32), builder.getInt64Ty());
  if (const std::string mode = op.take_any({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"}); !mode.empty())
    selector = selector_in_mode(builder, mode, selector);
  Values result;
  for (unsigned index = 0; index < 4; ++index) {
    llvm::Value* const nibble = builder.CreateLShr(selector, 4 * index);
    llvm::Value* const byte = builder.CreateTrunc(
        builder.CreateLShr(bytes, builder.CreateShl(builder.CreateAnd(nibble, 7), 3)), builder.getInt8Ty());
    llvm::Value* const spreads_sign = builder.CreateIsNotNull(builder.CreateAnd(nibble, 8));
    result.push_back(pick(builder, spreads_sign, builder.CreateAShr(byte, 7), byte));
  }
  op.write(join(builder, result));
}

}  // namespace

const Handlers& bit_instructions() {
  static const Handlers handlers{
      {"and", logic<llvm::Instruction::And>},
      {"or", logic<llvm::Instruction::Or>},
      {"xor", logic<llvm::Instruction::Xor>},
      {"not", invert},
      {"cnot", logical_not},
      {"lop3", logic_of_three},
      {"shl", shift},
      {"shr", shift},
      {"shf", funnel_shift},
      {"bmsk", make_mask},
      {"bfe", extract_field},
      {"bfi", insert_field},
      {"clz", count_leading_zeros},
      {"bfind", find_highest_bit},
      {"popc", unary<llvm::Intrinsic::ctpop>},
      {"brev", unary<llvm::Intrinsic::bitreverse>},
      {"prmt", permute_bytes},
  };
  return handlers;
}

}  // namespace gridsan::ptx
