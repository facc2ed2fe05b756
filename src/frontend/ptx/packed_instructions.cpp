// Dot products and video instructions, on the bytes or the halves of a word. Lanes are computed in 32 bits.
#include "frontend/ptx/numbers.hpp"

namespace gridsan::ptx {
namespace {

Values read_lanes(Operation& op, std::size_t index, Type type, unsigned count) {
  Values lanes = split(op.builder(), op.read(index, b32), count);
  for (llvm::Value*& lane : lanes)
    lane = op.builder().CreateIntCast(lane, op.builder().getInt32Ty(), type.is_signed());
  return lanes;
}

llvm::Value* sum_with_last_operand(Operation& op, const Values& terms) {
  llvm::Value* sum = op.read(3, b32);
  for (llvm::Value* term : terms) sum = op.builder().CreateAdd(sum, term);
  return sum;
}

template <unsigned count>
void dot_product(Operation& op) {
  Values terms = read_lanes(op, 1, op.take_type(), count);
  const Values bytes = read_lanes(op, 2, op.take_type(), 4);
  const unsigned first = count == 2 && op.take_one_of({"lo", "hi"}) == "hi" ? 2 : 0;
  for (unsigned lane = 0; lane < count; ++lane)
    terms[lane] = op.builder().CreateMul(terms[lane], bytes[first + lane]);
  op.write(sum_with_last_operand(op, terms));
}

llvm::Value* video_lane(Builder& builder, std::string_view name, llvm::Value* a, llvm::Value* b) {
  using enum llvm::CmpInst::Predicate;
  static const std::map<std::string_view, llvm::CmpInst::Predicate> comparisons{
      {"eq", ICMP_EQ},  {"ne", ICMP_NE},  {"lt", ICMP_SLT},
      {"le", ICMP_SLE}, {"gt", ICMP_SGT}, {"ge", ICMP_SGE}};
  if (comparisons.contains(name))
    return builder.CreateZExt(builder.CreateICmp(comparisons.at(name), a, b), a->getType());
  if (name == "vmin") return builder.CreateBinaryIntrinsic(llvm::Intrinsic::smin, a, b);
  if (name == "vmax") return builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, a, b);
  if (name == "vsub") return builder.CreateSub(a, b);
  if (name == "vabsdiff")
    return builder.CreateBinaryIntrinsic(llvm::Intrinsic::abs, builder.CreateSub(a, b), builder.getFalse());
  llvm::Value* const sum = builder.CreateAdd(a, b);
  if (name == "vadd") return sum;
  // An average rounds away from zero.
  return builder.CreateAShr(
      builder.CreateAdd(sum, builder.CreateZExt(builder.CreateIsNotNeg(sum), a->getType())), 1);
}

template <unsigned count>
void video(Operation& op) {
  Builder& builder = op.builder();
  std::string name = op.opcode().substr(0, op.opcode().size() - 1);
  const Type result{name == "vset" ? Type::Kind::bits : op.take_type().kind, 32 / count};
  if (name == "vset") name = op.take_one_of({"eq", "ne", "lt", "le", "gt", "ge"});
  Values lanes = read_lanes(op, 1, op.take_type(), count);
  const Values right = read_lanes(op, 2, op.take_type(), count);
  const bool saturates = op.take("sat");
  const bool accumulates = op.take("add");
  for (auto [lane, other] : llvm::zip(lanes, right)) {
    lane = video_lane(builder, name, lane, other);
    if (saturates)
      lane = builder.CreateIntCast(saturate(builder, lane, result), lane->getType(), result.is_signed());
    if (!accumulates) lane = builder.CreateTrunc(lane, builder.getIntNTy(result.bits()));
  }
  // With no lane mask, a merge takes nothing from the last operand.
  op.operand(3);
  op.write(accumulates ? sum_with_last_operand(op, lanes) : join(builder, lanes));
}

}  // namespace

const Handlers& packed_instructions() {
  static const Handlers handlers{
      {"dp2a", dot_product<2>}, {"dp4a", dot_product<4>}, {"vadd2", video<2>},  {"vadd4", video<4>},
      {"vsub2", video<2>},      {"vsub4", video<4>},      {"vavrg2", video<2>}, {"vavrg4", video<4>},
      {"vabsdiff2", video<2>},  {"vabsdiff4", video<4>},  {"vmin2", video<2>},  {"vmin4", video<4>},
      {"vmax2", video<2>},      {"vmax4", video<4>},      {"vset2", video<2>},  {"vset4", video<4>},
  };
  return handlers;
}

}  // namespace gridsan::ptx
