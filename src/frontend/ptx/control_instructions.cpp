// Branches, barriers and warp operations. Most become the NVVM intrinsics that CUDA's own
// functions come down to, so that what they mean is written once.
#include "frontend/ptx/environment.hpp"
#include "frontend/ptx/operation.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan::ptx {
namespace {

Values read_words(Operation& op, std::size_t first, std::size_t end) {
  Values words;
  for (std::size_t index = first; index < end; ++index) words.push_back(op.read(index, b32));
  return words;
}

void write_both(Operation& op, llvm::Value* both) {
  llvm::Value* const first = op.builder().CreateExtractValue(both, 0);
  op.write_pair(first, op.builder().CreateExtractValue(both, 1));
}

void branch(Operation& op) {
  op.take("uni");
  op.builder().CreateBr(op.frame().label(op.operand(0).name));
  op.builder().SetInsertPoint(op.frame().new_block());
}

void trap(Operation& op) { op.builder().CreateIntrinsic(llvm::Intrinsic::trap, {}); }

void exit_thread(Operation& op) { call_intrinsic(op.builder(), Intrinsic::exit, op.builder().getVoidTy()); }

void sleep(Operation& op) {
  op.take_one_of({"u32"});
  call_nvvm(op.builder(), "nanosleep", op.read(0, b32));
}

/// Only a profiler would see it.
void count_event(Operation& op) { op.constant(0); }

/// Launches never overlap their predecessors, so there is nothing to wait for or to allow.
void control_dependent_launch(Operation& op) { op.take_one_of({"launch_dependents", "wait"}); }

void barrier(Operation& op) {
  if (op.take("warp")) {
    op.take_one_of({"sync"});
    call_nvvm(op.builder(), "bar.warp.sync", op.read(0, b32));
    return;
  }
  op.take("cta");
  std::string name = "barrier.cta." + op.take_one_of({"sync", "arrive", "red"});
  const bool reduces = name.ends_with("red");
  if (reduces) {
    name += "." + op.take_one_of({"popc", "and", "or"});
    op.take_type();
  }
  if (op.take("aligned") || op.opcode() == "bar") name += ".aligned";
  require(op.operand_count() > 0, "an operand is missing");
  Values operands =
      reduces ? read_words(op, 1, op.operand_count() - 1) : read_words(op, 0, op.operand_count());
  name += operands.size() == 1 ? ".all" : ".count";
  if (reduces) operands.push_back(op.read(op.operand_count() - 1, pred));
  llvm::Value* const result = call_nvvm(op.builder(), name, operands);
  if (reduces) op.write(result);
}

void shuffle(Operation& op) {
  op.take_one_of({"b32"});
  Values operands = read_words(op, 1, 4);
  const bool has_mask = op.take("sync");
  if (has_mask) operands.insert(operands.begin(), op.read(4, b32));
  const std::string name =
      (has_mask ? "shfl.sync." : "shfl.") + op.take_one_of({"up", "down", "bfly", "idx"});
  if (op.operand(0).kind == Operand::Kind::pair)
    write_both(op, call_nvvm(op.builder(), name + ".i32p", operands));
  else
    op.write(call_nvvm(op.builder(), name + ".i32", operands));
}

void vote(Operation& op) {
  op.take_type();
  const std::string name = "vote." + op.take_one_of({"all", "any", "uni", "ballot"});
  llvm::Value* const choice = op.read(1, pred);
  op.write(op.take("sync") ? call_nvvm(op.builder(), name + ".sync", {op.read(2, b32), choice})
                           : call_nvvm(op.builder(), name, choice));
}

void match(Operation& op) {
  op.take_one_of({"sync"});
  const Type type = op.take_type();
  const Values operands{op.read(2, b32), op.read(1, type)};
  const std::string suffix = ".sync.i" + std::to_string(type.bits());
  if (op.take_one_of({"any", "all"}) == "any")
    op.write(call_nvvm(op.builder(), "match.any" + suffix, operands));
  else
    write_both(op, call_nvvm(op.builder(), "match.all" + suffix + "p", operands));
}

void reduce(Operation& op) {
  op.take_one_of({"sync"});
  const bool is_signed = op.take_one_of({"s32", "u32", "b32"}) == "s32";
  const std::string name = op.take_one_of({"add", "min", "max", "and", "or", "xor"});
  const bool is_unsigned_order = !is_signed && (name == "min" || name == "max");
  op.write(call_nvvm(op.builder(), (is_unsigned_order ? "redux.sync.u" : "redux.sync.") + name,
                     read_words(op, 1, 3)));
}

void active_mask(Operation& op) {
  op.take_one_of({"b32"});
  op.write(call_nvvm(op.builder(), "activemask"));
}

/// The lowest lane that takes part is the leader.
void elect(Operation& op) {
  Builder& builder = op.builder();
  op.take_one_of({"sync"});
  llvm::Value* const lanes = call_nvvm(builder, "vote.ballot.sync", {op.read(1, b32), builder.getTrue()});
  llvm::Value* const leader = builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, lanes, builder.getFalse());
  op.write_pair(leader, builder.CreateICmpEQ(leader, special_register(builder, "%laneid")));
}

}  // namespace

const Handlers& control_instructions() {
  static const Handlers handlers{
      {"bra", branch},
      {"trap", trap},
      {"brkpt", trap},
      {"exit", exit_thread},
      {"nanosleep", sleep},
      {"pmevent", count_event},
      {"griddepcontrol", control_dependent_launch},
      {"bar", barrier},
      {"barrier", barrier},
      {"shfl", shuffle},
      {"vote", vote},
      {"match", match},
      {"redux", reduce},
      {"activemask", active_mask},
      {"elect", elect},
  };
  return handlers;
}

}  // namespace gridsan::ptx
