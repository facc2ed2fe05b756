// Floating-point arithmetic. An approximate instruction gives the accurate result.
#include "frontend/ptx/environment.hpp"
#include "frontend/ptx/numbers.hpp"

namespace gridsan::ptx {
namespace {

/// Applies `function` to the numbers in each lane, with what `.ftz`, `.sat` and `.relu` ask for.
void compute(Operation& op, unsigned count, llvm::function_ref<llvm::Value*(const Values&, Type)> function) {
  Builder& builder = op.builder();
  const Type type = op.take_type();
  require(type.is_float(), "a float type is expected");
  const bool flushes = op.take("ftz");
  const auto flushed = [&](llvm::Value* bits) {
    return flushes ? flush_subnormal(builder, bits, type.lane()) : bits;
  };
  const Clamp clamp(op);
  op.write(op.map_lanes(type, count, [&](const Values& lane) {
    Values numbers;
    for (llvm::Value* bits : lane) numbers.push_back(decode(builder, flushed(bits), type.lane()));
    return flushed(encode(builder, clamp.apply(builder, function(numbers, type.lane())), type.lane()));
  }));
}

llvm::Value* reciprocal(Builder& builder, llvm::Value* number) {
  return builder.CreateFDiv(llvm::ConstantFP::get(number->getType(), 1), number);
}

llvm::Value* round_to_nearest(Builder& builder, std::string_view name, Values x, Type type) {
  if (name == "add") return builder.CreateFAdd(x[0], x[1]);
  if (name == "sub") return builder.CreateFSub(x[0], x[1]);
  if (name == "mul") return builder.CreateFMul(x[0], x[1]);
  if (name == "div") return builder.CreateFDiv(x[0], x[1]);
  if (name == "rcp") return reciprocal(builder, x[0]);
  if (name == "sqrt") return builder.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, x[0]);
  // A float is too short for a 16-bit sum of products to be rounded twice unharmed.
  if (type.bits() == 16)
    for (llvm::Value*& number : x) number = builder.CreateFPExt(number, builder.getDoubleTy());
  return builder.CreateFMA(x[0], x[1], x[2]);
}

/// As in `fadd_rz`, `dsqrt_ru` and `fmaf_rd`.
std::string directed_name(const std::string& name, Type type, Rounding rounding) {
  require(type == f32 || type == f64, "this type rounds only to nearest");
  constexpr std::array suffixes{"_rn", "_rz", "_rd", "_ru"};
  const std::string suffix = suffixes.at(static_cast<std::size_t>(rounding));
  if (name == "fma") return (type == f32 ? "fmaf" : "fma") + suffix;
  return (type == f32 ? "f" : "d") + name + suffix;
}

template <unsigned count>
void rounded(Operation& op) {
  const std::string name = op.opcode() == "mad" ? "fma" : op.opcode();
  const Rounding rounding = rounding_named(op.take_any({"rn", "rz", "rm", "rp", "approx", "full"}));
  compute(op, count, [&](const Values& x, Type type) {
    return rounding == Rounding::nearest ? round_to_nearest(op.builder(), name, x, type)
                                         : call_math(op.builder(), directed_name(name, type, rounding), x);
  });
}

void transcendental(Operation& op) {
  static const std::map<std::string, std::string> renamed{{"ex2", "exp2"}, {"lg2", "log2"}};
  const std::string name = renamed.contains(op.opcode()) ? renamed.at(op.opcode()) : op.opcode();
  op.take_one_of({"approx"});
  compute(op, 1, [&](const Values& x, Type type) {
    return call_math(op.builder(), type == f64 ? name : name + "f", x);
  });
}

template <llvm::Intrinsic::ID ignoring_nan, llvm::Intrinsic::ID keeping_nan>
void extreme(Operation& op) {
  const llvm::Intrinsic::ID id = op.take("NaN") ? keeping_nan : ignoring_nan;
  compute(op, 2, [&](const Values& x, Type) { return op.builder().CreateBinaryIntrinsic(id, x[0], x[1]); });
}

void absolute(Operation& op) {
  compute(op, 1, [&](const Values& x, Type) {
    return op.builder().CreateUnaryIntrinsic(llvm::Intrinsic::fabs, x[0]);
  });
}

void negate(Operation& op) {
  compute(op, 1, [&](const Values& x, Type) { return op.builder().CreateFNeg(x[0]); });
}

void copy_sign(Operation& op) {
  compute(op, 2, [&](const Values& x, Type) { return op.builder().CreateCopySign(x[1], x[0]); });
}

}  // namespace

const Handlers& float_instructions() {
  static const Handlers handlers{
      {"add", rounded<2>},
      {"sub", rounded<2>},
      {"mul", rounded<2>},
      {"div", rounded<2>},
      {"fma", rounded<3>},
      {"mad", rounded<3>},
      {"rcp", rounded<1>},
      {"sqrt", rounded<1>},
      {"rsqrt", transcendental},
      {"sin", transcendental},
      {"cos", transcendental},
      {"tanh", transcendental},
      {"ex2", transcendental},
      {"lg2", transcendental},
      {"min", extreme<llvm::Intrinsic::minimumnum, llvm::Intrinsic::minimum>},
      {"max", extreme<llvm::Intrinsic::maximumnum, llvm::Intrinsic::maximum>},
      {"abs", absolute},
      {"neg", negate},
      {"copysign", copy_sign},
  };
  return handlers;
}

}  // namespace gridsan::ptx
