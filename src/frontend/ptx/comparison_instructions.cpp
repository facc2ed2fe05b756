// Comparisons and selections.
#include "frontend/ptx/numbers.hpp"

namespace gridsan::ptx {
namespace {

using Predicate = llvm::CmpInst::Predicate;

Predicate take_predicate(Operation& op, Type type) {
  using enum llvm::CmpInst::Predicate;
  using Table = std::map<std::string_view, Predicate>;
  static const Table of_floats{{"eq", FCMP_OEQ},  {"ne", FCMP_ONE},  {"lt", FCMP_OLT},  {"le", FCMP_OLE},
                               {"gt", FCMP_OGT},  {"ge", FCMP_OGE},  {"equ", FCMP_UEQ}, {"neu", FCMP_UNE},
                               {"ltu", FCMP_ULT}, {"leu", FCMP_ULE}, {"gtu", FCMP_UGT}, {"geu", FCMP_UGE},
                               {"num", FCMP_ORD}, {"nan", FCMP_UNO}};
  static const Table of_integers{{"eq", ICMP_EQ},  {"ne", ICMP_NE},  {"lt", ICMP_SLT}, {"le", ICMP_SLE},
                                 {"gt", ICMP_SGT}, {"ge", ICMP_SGE}, {"lo", ICMP_ULT}, {"ls", ICMP_ULE},
                                 {"hi", ICMP_UGT}, {"hs", ICMP_UGE}};
  for (const auto& [name, predicate] : type.is_float() ? of_floats : of_integers)
    if (op.take(name))
      return type.is_float() || type.is_signed() ? predicate
                                                 : llvm::ICmpInst::getUnsignedPredicate(predicate);
  throw Refusal("a comparison is missing");
}

llvm::Value* comparable(Builder& builder, llvm::Value* bits, Type type, bool flushes) {
  if (!type.is_float()) return bits;
  return decode(builder, flushes ? flush_subnormal(builder, bits, type) : bits, type);
}

/// A truth for each lane of operands 1 and 2.
Values compare(Operation& op, Type type) {
  Builder& builder = op.builder();
  const Predicate predicate = take_predicate(op, type);
  const bool flushes = op.take("ftz");
  const Values left = split(builder, op.read(1, type), type.lanes);
  const Values right = split(builder, op.read(2, type), type.lanes);
  Values truths;
  for (const auto [a, b] : llvm::zip(left, right)) {
    llvm::Value* const first = comparable(builder, a, type.lane(), flushes);
    truths.push_back(builder.CreateCmp(predicate, first, comparable(builder, b, type.lane(), flushes)));
  }
  return truths;
}

/// Applies the `.and`, `.or` or `.xor` with operand 3, if there is one.
void combine(Operation& op, Values& truths) {
  static const std::map<std::string, llvm::Instruction::BinaryOps> opcodes{
      {"and", llvm::Instruction::And}, {"or", llvm::Instruction::Or}, {"xor", llvm::Instruction::Xor}};
  const std::string name = op.take_any({"and", "or", "xor"});
  if (name.empty()) return;
  for (llvm::Value*& truth : truths)
    truth = op.builder().CreateBinOp(opcodes.at(name), truth, op.read(3, pred));
}

void set_predicate(Operation& op) {
  Values truths = compare(op, op.take_type());
  if (truths.size() == 1) truths.push_back(op.builder().CreateNot(truths[0]));
  combine(op, truths);
  op.write_pair(truths[0], truths[1]);
}

void set_value(Operation& op) {
  Builder& builder = op.builder();
  const Type to = op.take_type();
  const Type from = op.take_type();
  require(to.bits() >= 16 && (!to.is_float() || to.lanes == from.lanes), "a result of this type");
  Values lanes = compare(op, from);
  combine(op, lanes);
  for (llvm::Value*& lane : lanes)
    lane = to.is_float() ? encode(builder, builder.CreateUIToFP(lane, builder.getFloatTy()), to.lane())
                         : builder.CreateSExt(lane, builder.getIntNTy(to.bits() / from.lanes));
  op.write(join(builder, lanes));
}

void choose(Operation& op, Type type, llvm::Value* takes_first) {
  op.write(
      op.map_lanes(type, 2, [&](const Values& x) { return pick(op.builder(), takes_first, x[0], x[1]); }));
}

void select_by_predicate(Operation& op) { choose(op, op.take_type(), op.read(3, pred)); }

void select_by_sign(Operation& op) {
  const Type type = op.take_type();
  const Type tested = op.take_type();
  require(tested.lane_bits == 32, "the sign of this type");
  llvm::Value* const value = comparable(op.builder(), op.read(3, tested), tested, op.take("ftz"));
  choose(op, type,
         op.builder().CreateCmp(tested.is_float() ? Predicate::FCMP_OGE : Predicate::ICMP_SGE, value,
                                llvm::Constant::getNullValue(value->getType())));
}

void test_class(Operation& op) {
  static const std::map<std::string, unsigned> classes{
      {"finite", llvm::fcFinite},       {"infinite", llvm::fcInf},
      {"number", ~llvm::fcNan},         {"notanumber", llvm::fcNan},
      {"subnormal", llvm::fcSubnormal}, {"normal", llvm::fcNormal | llvm::fcZero}};
  const Type type = op.take_type();
  require(type == f32 || type == f64, "a float type is expected");
  const std::string name =
      op.take_one_of({"finite", "infinite", "number", "notanumber", "subnormal", "normal"});
  op.write(op.builder().createIsFPClass(decode(op.builder(), op.read(1, type), type), classes.at(name)));
}

}  // namespace

const Handlers& comparison_instructions() {
  static const Handlers handlers{{"setp", set_predicate},
                                 {"set", set_value},
                                 {"selp", select_by_predicate},
                                 {"slct", select_by_sign},
                                 {"testp", test_class}};
  return handlers;
}

}  // namespace gridsan::ptx
