#include "analysis/operation_terms.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "analysis/launch_terms.hpp"

namespace gridsan {
namespace {

using Operands = std::span<const z3::expr>;
using Op = llvm::Instruction;

z3::expr number(z3::context& context, const llvm::APInt& value) {
  return context.bv_val(llvm::toString(value, 10, false).c_str(), value.getBitWidth());
}

z3::expr as_bit(const z3::expr& truth) {
  return z3::ite(truth, truth.ctx().bv_val(1, 1), truth.ctx().bv_val(0, 1));
}

unsigned lanes_of(const llvm::Type* type) {
  const auto* const vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

/// A scalar stands for itself in every lane.
z3::expr lane_of(const z3::expr& value, const llvm::Type* type, unsigned lane) {
  if (!type->isVectorTy()) return value;
  const unsigned bits = bits_of(value) / lanes_of(type);
  return value.extract(bits * lane + bits - 1, bits * lane);
}

z3::expr from_lanes(const llvm::Type* type, llvm::function_ref<z3::expr(unsigned)> lane) {
  z3::expr all = lane(0);
  for (unsigned index = 1; index < lanes_of(type); ++index) all = z3::concat(lane(index), all);
  return all;
}

z3::expr compare_integers(llvm::CmpInst::Predicate predicate, const z3::expr& a, const z3::expr& b) {
  switch (predicate) {
    case llvm::CmpInst::ICMP_EQ: return a == b;
    case llvm::CmpInst::ICMP_NE: return a != b;
    case llvm::CmpInst::ICMP_ULT: return z3::ult(a, b);
    case llvm::CmpInst::ICMP_ULE: return z3::ule(a, b);
    case llvm::CmpInst::ICMP_SLT: return a < b;
    case llvm::CmpInst::ICMP_SLE: return a <= b;
    default: return compare_integers(llvm::CmpInst::getSwappedPredicate(predicate), b, a);
  }
}

z3::expr magnitude(const z3::expr& real) { return z3::zext(real.extract(bits_of(real) - 2, 0), 1); }

z3::expr infinity_for(const llvm::Instruction& comparison, z3::context& context) {
  const llvm::fltSemantics& semantics =
      comparison.getOperand(0)->getType()->getScalarType()->getFltSemantics();
  return number(context, llvm::APFloat::getInf(semantics).bitcastToAPInt());
}

z3::expr compare_reals(const llvm::FCmpInst& comparison, const z3::expr& a, const z3::expr& b) {
  const z3::expr infinity = infinity_for(comparison, a.ctx());
  const auto rank = [](const z3::expr& real) { return z3::ite(real < 0, -magnitude(real), magnitude(real)); };
  // A predicate has a bit for each outcome that it accepts.
  const auto accepts = [&](llvm::CmpInst::Predicate outcome) {
    return a.ctx().bool_val((comparison.getPredicate() & outcome) != 0);
  };
  return z3::ite(magnitude(a) > infinity || magnitude(b) > infinity, accepts(llvm::CmpInst::FCMP_UNO),
                 (accepts(llvm::CmpInst::FCMP_OEQ) && rank(a) == rank(b)) ||
                     (accepts(llvm::CmpInst::FCMP_OGT) && rank(a) > rank(b)) ||
                     (accepts(llvm::CmpInst::FCMP_OLT) && rank(a) < rank(b)));
}

z3::expr intrinsic_lane(const llvm::IntrinsicInst& call, Operands in) {
  if (const auto* const choice = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&call))
    return z3::ite(compare_integers(choice->getPredicate(), in[0], in[1]), in[0], in[1]);
  if (call.getIntrinsicID() == llvm::Intrinsic::fabs) return magnitude(in[0]);
  return z3::ite(in[0] < 0, -in[0], in[0]);
}

z3::expr one_lane(const llvm::Instruction& instruction, Operands in) {
  const auto bits = static_cast<unsigned>(
      instruction.getDataLayout().getTypeSizeInBits(instruction.getType()->getScalarType()));
  switch (instruction.getOpcode()) {
    case Op::Add: return in[0] + in[1];
    case Op::Sub: return in[0] - in[1];
    case Op::Mul: return in[0] * in[1];
    case Op::UDiv: return z3::udiv(in[0], in[1]);
    case Op::SDiv: return in[0] / in[1];
    case Op::URem: return z3::urem(in[0], in[1]);
    case Op::SRem: return z3::srem(in[0], in[1]);
    case Op::Shl: return z3::shl(in[0], in[1]);
    case Op::LShr: return z3::lshr(in[0], in[1]);
    case Op::AShr: return z3::ashr(in[0], in[1]);
    case Op::And: return in[0] & in[1];
    case Op::Or: return in[0] | in[1];
    case Op::Xor: return in[0] ^ in[1];
    case Op::Select: return z3::ite(in[0] == 1, in[1], in[2]);
    case Op::ICmp:
      return as_bit(compare_integers(llvm::cast<llvm::ICmpInst>(instruction).getPredicate(), in[0], in[1]));
    case Op::FCmp: return as_bit(compare_reals(llvm::cast<llvm::FCmpInst>(instruction), in[0], in[1]));
    case Op::Call: return intrinsic_lane(llvm::cast<llvm::IntrinsicInst>(instruction), in);
    default: return resized(in[0], bits, instruction.getOpcode() == Op::SExt);
  }
}

bool is_lane(const llvm::Value* index, const llvm::Instruction& instruction) {
  const auto* const fixed = llvm::dyn_cast<llvm::ConstantInt>(index);
  return fixed != nullptr && fixed->getValue().ult(lanes_of(instruction.getOperand(0)->getType()));
}

}  // namespace

std::optional<z3::expr> constant_term(z3::context& context, const llvm::Constant& constant) {
  if (constant.getType()->isVectorTy()) {
    std::vector<z3::expr> lanes;
    for (unsigned lane = 0; lane < lanes_of(constant.getType()); ++lane) {
      const llvm::Constant* const element = constant.getAggregateElement(lane);
      const std::optional<z3::expr> term =
          element != nullptr ? constant_term(context, *element) : std::nullopt;
      if (!term) return std::nullopt;
      lanes.push_back(*term);
    }
    return from_lanes(constant.getType(), [&](unsigned lane) { return lanes[lane]; });
  }
  if (const auto* const whole = llvm::dyn_cast<llvm::ConstantInt>(&constant))
    return number(context, whole->getValue());
  if (const auto* const real = llvm::dyn_cast<llvm::ConstantFP>(&constant))
    return number(context, real->getValue().bitcastToAPInt());
  if (llvm::isa<llvm::ConstantPointerNull>(constant)) return context.bv_val(0, 64);
  return std::nullopt;
}

bool has_operation_term(const llvm::Instruction& instruction) {
  if (instruction.getType()->isAggregateType()) return false;
  if (const auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
    return llvm::isa<llvm::MinMaxIntrinsic>(call) ||
           llvm::is_contained({llvm::Intrinsic::abs, llvm::Intrinsic::fabs}, call->getIntrinsicID());
  if (const auto* const shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction))
    return !llvm::is_contained(shuffle->getShuffleMask(), llvm::PoisonMaskElem);
  if (llvm::isa<llvm::ExtractElementInst>(instruction))
    return is_lane(instruction.getOperand(1), instruction);
  if (llvm::isa<llvm::InsertElementInst>(instruction)) return is_lane(instruction.getOperand(2), instruction);
  if (llvm::isa<llvm::GetElementPtrInst>(instruction)) return !instruction.getType()->isVectorTy();
  if (instruction.isShift() && instruction.getType()->isVectorTy()) return false;
  if (instruction.isBinaryOp()) return instruction.getType()->isIntOrIntVectorTy();
  return llvm::isa<llvm::CmpInst, llvm::SelectInst, llvm::ZExtInst, llvm::SExtInst, llvm::TruncInst,
                   llvm::PtrToIntInst, llvm::IntToPtrInst, llvm::AddrSpaceCastInst, llvm::BitCastInst>(
      instruction);
}

z3::expr operation_term(const llvm::Instruction& instruction, Operands operands) {
  const auto operand_lane = [&](unsigned operand, unsigned lane) {
    return lane_of(operands[operand], instruction.getOperand(operand)->getType(), lane);
  };
  const auto index_in = [&](unsigned operand) {
    return llvm::cast<llvm::ConstantInt>(instruction.getOperand(operand))->getZExtValue();
  };
  if (llvm::isa<llvm::BitCastInst>(instruction)) return operands[0];
  if (llvm::isa<llvm::ExtractElementInst>(instruction)) return operand_lane(0, index_in(1));
  if (const auto* const element = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
    return operands[0] + offset_term(*element, operands);
  return from_lanes(instruction.getType(), [&](unsigned lane) {
    if (llvm::isa<llvm::InsertElementInst>(instruction))
      return lane == index_in(2) ? operands[1] : operand_lane(0, lane);
    if (const auto* const shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
      const unsigned each = lanes_of(shuffle->getOperand(0)->getType());
      return operand_lane(shuffle->getMaskValue(lane) / each, shuffle->getMaskValue(lane) % each);
    }
    std::vector<z3::expr> in;
    in.reserve(operands.size());
    for (unsigned operand = 0; operand < operands.size(); ++operand)
      in.push_back(operand_lane(operand, lane));
    return one_lane(instruction, in);
  });
}

z3::expr offset_term(const llvm::GetElementPtrInst& element, Operands operands) {
  const llvm::DataLayout& layout = element.getDataLayout();
  z3::context& context = operands[0].ctx();
  z3::expr sum = context.bv_val(0, 64);
  unsigned operand = 1;
  for (auto step = llvm::gep_type_begin(element); step != llvm::gep_type_end(element); ++step, ++operand) {
    if (llvm::StructType* const record = step.getStructTypeOrNull()) {
      const std::uint64_t field = llvm::cast<llvm::ConstantInt>(step.getOperand())->getZExtValue();
      sum = sum + context.bv_val(layout.getStructLayout(record)->getElementOffset(field).getFixedValue(), 64);
    } else {
      sum = sum + resized(operands[operand], 64, true) *
                      context.bv_val(step.getSequentialElementStride(layout).getFixedValue(), 64);
    }
  }
  return sum;
}

z3::expr are_finite(const llvm::Instruction& comparison, Operands operands) {
  const z3::expr infinity = infinity_for(comparison, operands[0].ctx());
  return magnitude(operands[0]) < infinity && magnitude(operands[1]) < infinity;
}

}  // namespace gridsan
