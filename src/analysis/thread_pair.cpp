#include "analysis/thread_pair.hpp"

#include <llvm/IR/CFG.h>
#include <llvm/Support/SaveAndRestore.h>

#include "abi/operand_types.hpp"
#include "analysis/operation_terms.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

// Beyond these limits values are unknowns and facts are left out, which can only cost a proof.
constexpr std::size_t most_terms = 6000;
constexpr unsigned most_depth = 400;
constexpr std::size_t most_dropped_edges = 64;
constexpr std::size_t most_reads = 48;
constexpr unsigned most_invariant_depth = 10;
constexpr std::uint64_t farthest_read = 1 << 22;

bool is_invariant_within(llvm::Value* value, const llvm::Loop& loop, const KernelGraph& graph,
                         unsigned depth) {
  auto* const instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr || !loop.contains(instruction) || graph.fixed_place(*instruction)) return true;
  return depth != 0 && (query_of(value) || is_function_of_operands(*instruction)) &&
         llvm::all_of(instruction->operand_values(),
                      [&](llvm::Value* each) { return is_invariant_within(each, loop, graph, depth - 1); });
}

/// What makes the next lap's value from this one's and a second operand, perhaps in a wider type; or null.
llvm::Instruction* update_of(llvm::PHINode& phi, const llvm::Loop& loop, const KernelGraph& graph) {
  llvm::Value* next = unmarked(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  if (auto* const cut = llvm::dyn_cast<llvm::TruncInst>(next)) next = unmarked(cut->getOperand(0));
  if (!llvm::isa<llvm::BinaryOperator, llvm::GetElementPtrInst>(next) || !phi.getType()->isIntOrPtrTy())
    return nullptr;
  auto* const update = llvm::cast<llvm::Instruction>(next);
  llvm::Value* old = unmarked(update->getOperand(0));
  if (llvm::isa<llvm::ZExtInst, llvm::SExtInst>(old))
    old = unmarked(llvm::cast<llvm::Instruction>(old)->getOperand(0));
  const auto is_fixed = [&](llvm::Value* each) { return is_invariant(each, loop, graph); };
  return old == &phi && llvm::all_of(llvm::drop_begin(update->operand_values()), is_fixed) ? update : nullptr;
}

/// By how many bits an update moves the value to the left, or if negative, to the right; otherwise 0.
int shift_of(const llvm::Instruction& update) {
  const auto* const by =
      update.isBinaryOp() ? llvm::dyn_cast<llvm::ConstantInt>(update.getOperand(1)) : nullptr;
  if (by == nullptr || !by->getValue().isStrictlyPositive()) return 0;
  const int amount = by->getValue().ult(by->getBitWidth()) ? static_cast<int>(by->getZExtValue()) : 0;
  const int exponent = std::max(by->getValue().exactLogBase2(), 0);
  switch (update.getOpcode()) {
    case llvm::Instruction::Shl: return amount;
    case llvm::Instruction::Mul: return exponent;
    case llvm::Instruction::LShr:
    case llvm::Instruction::AShr: return -amount;
    case llvm::Instruction::UDiv:
    case llvm::Instruction::SDiv: return -exponent;
    default: return 0;
  }
}

}  // namespace

bool is_invariant(llvm::Value* value, const llvm::Loop& loop, const KernelGraph& graph) {
  return is_invariant_within(value, loop, graph, most_invariant_depth);
}

bool ThreadPair::is_around(const llvm::Loop& loop) const { return loop.contains(setting_.around); }

bool ThreadPair::is_in_step(const llvm::BasicBlock* block) const {
  for (const llvm::Loop* loop = setting_.graph.loop_of(block); loop != nullptr; loop = loop->getParentLoop())
    if (!is_around(*loop) && setting_.uniformity.is_left_unevenly(loop)) return false;
  return true;
}

void ThreadPair::enter(const llvm::BasicBlock* block) {
  for (const llvm::Loop* loop = setting_.graph.loop_of(block); loop != nullptr && !is_around(*loop);
       loop = loop->getParentLoop())
    finished_.insert(loop);
}

z3::expr ThreadPair::value(llvm::Value* of, Thread thread) {
  of = unmarked(of);
  if (const auto known = values_.find({of, thread}); known != values_.end()) return known->second;
  std::optional<z3::expr> term;
  if (const auto* const constant = llvm::dyn_cast<llvm::Constant>(of)) {
    term = constant_term(launch_.context(), *constant);
  } else if (auto* const instruction = llvm::dyn_cast<llvm::Instruction>(of);
             instruction != nullptr && values_.size() < most_terms && depth_ < most_depth) {
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    term = compute(*instruction, thread);
  }
  return values_.try_emplace({of, thread}, term ? *term : unknown(*of, thread)).first->second;
}

z3::expr ThreadPair::unknown(llvm::Value& of, Thread thread) {
  const auto* const instruction = llvm::dyn_cast<llvm::Instruction>(&of);
  const bool is_shared =
      instruction == nullptr || (!setting_.uniformity.varies(&of) && is_in_step(instruction->getParent()));
  const llvm::DataLayout& layout = setting_.graph.order().front()->getDataLayout();
  const std::uint64_t bits = of.getType()->isSized() ? layout.getTypeSizeInBits(of.getType()) : 0;
  return unknowns_.try_emplace({&of, is_shared ? 0 : thread}, launch_.fresh(std::max<unsigned>(bits, 1)))
      .first->second;
}

std::vector<z3::expr> ThreadPair::operands(llvm::Instruction& instruction, Thread thread) {
  auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  std::vector<z3::expr> terms;
  for (llvm::Value* operand : call != nullptr ? call->args() : instruction.operands())
    terms.push_back(value(operand, thread));
  return terms;
}

z3::expr ThreadPair::compute(llvm::Instruction& instruction, Thread thread) {
  if (has_operation_term(instruction)) return operation(instruction, thread);
  if (auto* const phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
    const llvm::Loop* const loop = setting_.graph.loop_of(phi->getParent());
    return loop != nullptr && loop->getHeader() == phi->getParent() ? carried(*phi, *loop, thread)
                                                                    : choice(*phi, thread);
  }
  auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (intrinsic_of(&instruction) == Intrinsic::object) return launch_.address(constant_operand(*call, 0));
  if (const auto query = query_of(&instruction))
    if (const auto answer = launch_.answer(*query, operand_or(*call, 1, 3U), thread)) return *answer;
  if (const auto place = setting_.graph.fixed_place(instruction)) {
    const llvm::DataLayout& layout = instruction.getDataLayout();
    return resized(
        launch_.input(place->parameter, place->offset, layout.getTypeStoreSize(instruction.getType())),
        layout.getTypeSizeInBits(instruction.getType()));
  }
  opaque_.insert(&instruction);
  return unknown(instruction, thread);
}

z3::expr ThreadPair::operation(llvm::Instruction& instruction, Thread thread) {
  const std::vector<z3::expr> in = operands(instruction, thread);
  z3::expr result = operation_term(instruction, in);
  if (instruction.getType()->isVectorTy()) return result;
  if (llvm::isa<llvm::FCmpInst>(instruction) && !llvm::isa<llvm::Constant>(instruction.getOperand(0)))
    guesses_.push_back(are_finite(instruction, in));
  const unsigned opcode = instruction.getOpcode();
  if ((opcode == llvm::Instruction::URem || opcode == llvm::Instruction::SRem) && !in[1].is_numeral())
    facts_.push_back(launch_.remainder_lemma(in[0], in[1], result));
  if (!instruction.isShift()) return result;
  // A shift by the whole width or more gives whatever the processor does.
  const z3::expr is_defined = z3::ult(in[1], static_cast<int>(bits_of(result))).simplify();
  return is_defined.is_true() ? result : z3::ite(is_defined, result, unknown(instruction, thread));
}

z3::expr ThreadPair::choice(llvm::PHINode& phi, Thread thread) {
  std::optional<z3::expr> term;
  for (const auto [from, incoming] : llvm::zip(phi.blocks(), phi.incoming_values())) {
    if (setting_.graph.index_of(from) >= setting_.graph.index_of(phi.getParent())) continue;
    const z3::expr one = value(incoming, thread);
    term = term ? z3::ite(takes(from, phi.getParent(), thread), one, *term) : one;
  }
  return *term;
}

z3::expr ThreadPair::lap(const llvm::Loop& loop, Thread thread) {
  const Key key{loop.getHeader(), is_in_step(loop.getHeader()) ? 0 : thread};
  return laps_.try_emplace(key, launch_.fresh(64)).first->second;
}

z3::expr ThreadPair::carried(llvm::PHINode& phi, const llvm::Loop& loop, Thread thread) {
  enter(phi.getParent());
  const z3::expr first = choice(phi, thread);
  const z3::expr laps = lap(loop, thread);
  const unsigned bits = bits_of(first);
  llvm::Instruction* const update = update_of(phi, loop, setting_.graph);
  if (update != nullptr) {
    std::vector<z3::expr> in{first};
    for (llvm::Value* operand : llvm::drop_begin(update->operand_values()))
      in.push_back(value(operand, thread));
    const auto times_laps = [&](const z3::expr& step) { return resized(step, bits) * resized(laps, bits); };
    if (const auto* const element = llvm::dyn_cast<llvm::GetElementPtrInst>(update))
      return first + times_laps(offset_term(*element, in));
    if (update->getOpcode() == llvm::Instruction::Add) return first + times_laps(in[1]);
    if (update->getOpcode() == llvm::Instruction::Sub) return first - times_laps(in[1]);
  }
  z3::expr any = z3::ite(laps == 0, first, unknown(phi, thread));
  const int shift = update != nullptr ? shift_of(*update) : 0;
  if (shift == 0 || bits < 16) return any;
  const z3::expr whole_width = launch_.context().bv_val(bits, bits);
  const z3::expr by = z3::ite(z3::ult(laps, static_cast<int>(bits)),
                              resized(resized(laps, 8), bits) * std::abs(shift), whole_width);
  return shift > 0 ? z3::shl(first, by) : z3::ite(first >= 0, z3::lshr(first, by), any);
}

llvm::BasicBlock* ThreadPair::equivalent_of(llvm::BasicBlock* block) const {
  const KernelGraph& graph = setting_.graph;
  const llvm::DomTreeNode* above = graph.tree().getNode(block)->getIDom();
  const auto has_ended = [&](const llvm::Loop* loop) { return loop != nullptr && !loop->contains(block); };
  while (has_ended(graph.loop_of(above->getBlock()))) above = above->getIDom();

  llvm::SetVector<llvm::BasicBlock*> between;
  between.insert(above->getBlock());
  for (std::size_t next = 0; next < between.size(); ++next) {
    const auto ways = graph.ways_on(between[next], setting_.level);
    if (ways.empty()) return nullptr;
    for (llvm::BasicBlock* way : ways) {
      if (graph.index_of(way) > graph.index_of(block)) return nullptr;
      if (way != block) between.insert(way);
    }
  }
  return above->getBlock();
}

z3::expr ThreadPair::reaches(llvm::BasicBlock* block, Thread thread) {
  if (block->isEntryBlock()) return launch_.context().bool_val(true);
  if (const auto known = values_.find({block, thread}); known != values_.end()) return known->second;
  enter(block);
  z3::expr_vector ways(launch_.context());
  if (setting_.graph.is_dropped(block, setting_.level)) return z3::mk_or(ways);
  if (llvm::BasicBlock* const equivalent = equivalent_of(block)) {
    ways.push_back(reaches(equivalent, thread));
  } else {
    for (llvm::BasicBlock* from : llvm::predecessors(block))
      if (setting_.graph.index_of(from) < setting_.graph.index_of(block))
        ways.push_back(takes(from, block, thread));
  }
  return values_.try_emplace({block, thread}, ways.size() == 1 ? ways[0] : z3::mk_or(ways)).first->second;
}

z3::expr ThreadPair::takes(llvm::BasicBlock* from, const llvm::BasicBlock* to, Thread thread) {
  z3::expr is_there = reaches(from, thread);
  if (from->getUniqueSuccessor() != nullptr) return is_there;
  const z3::expr condition = value(condition_of(*from), thread);
  auto* const table = llvm::dyn_cast<llvm::SwitchInst>(from->getTerminator());
  if (table == nullptr)
    return is_there && condition == (from->getTerminator()->getSuccessor(0) == to ? 1 : 0);
  z3::expr goes = launch_.context().bool_val(table->getDefaultDest() == to);
  for (const auto& each : table->cases())
    goes = z3::ite(condition == value(each.getCaseValue(), thread),
                   launch_.context().bool_val(each.getCaseSuccessor() == to), goes);
  return is_there && goes;
}

z3::expr ThreadPair::stays_until(const llvm::BasicBlock* block, Level level, Thread thread) {
  const KernelGraph& graph = setting_.graph;
  z3::expr_vector all(launch_.context());
  for (llvm::BasicBlock* before : std::span(graph.order()).first(graph.index_of(block))) {
    if (graph.is_dropped(before, level) || all.size() >= most_dropped_edges) continue;
    for (const llvm::BasicBlock* next : llvm::successors(before))
      if (graph.is_dropped(next, level)) all.push_back(!takes(before, next, thread));
  }
  return z3::mk_and(all);
}

/// A candidate leaves the inputs of all other lanes zero, so each thread decides for its subgroup.
void ThreadPair::guess_collective(llvm::CallInst& call) {
  const auto what = constant_operand<GridsanCollective>(call, 1);

  for (const Thread thread : {0, 1}) {
    const z3::expr own = value(call.getArgOperand(4), thread);
    guesses_.push_back(what == gridsan_collective_ballot ? (value(&call, thread) == 0) == (own == 0)
                                                         : value(&call, thread) == own);
    if (what == gridsan_collective_shuffle || what == gridsan_collective_broadcast)
      guesses_.push_back(launch_.names(
          z3::shl(launch_.context().bv_val(1, 64), resized(value(call.getArgOperand(5), thread), 64)),
          thread));
  }
}

void ThreadPair::explain_collective(llvm::CallInst& call) {
  const auto what = constant_operand<GridsanCollective>(call, 1);
  const auto team = constant_operand<GridsanTeam>(call, 0);
  llvm::Value* const mask = mask_of(call);
  if (team == gridsan_team_masked_lanes && mask == nullptr) return;
  const auto is_there = [&](Thread thread) { return reaches(call.getParent(), thread); };
  const auto argument = [&](unsigned index, Thread thread) {
    return value(call.getArgOperand(index), thread);
  };
  const z3::expr are_near = spans_group(team) ? launch_.context().bool_val(true) : launch_.share_subgroup();
  z3::expr agree = are_near && is_there(0) && is_there(1) && argument(5, 0) == argument(5, 1);
  if (mask != nullptr) agree = agree && value(mask, 0) == value(mask, 1);
  if (setting_.level == Level::group && !spans_group(team)) guess_collective(call);
  if (what == gridsan_collective_scan_inclusive || what == gridsan_collective_scan_exclusive) return;
  if (what == gridsan_collective_reduce) agree = agree && argument(5, 0) == 0;
  if (what == gridsan_collective_match) agree = agree && argument(4, 0) == argument(4, 1);
  facts_.push_back(z3::implies(agree, value(&call, 0) == value(&call, 1)));

  if (spans_group(team) || (what != gridsan_collective_ballot && what != gridsan_collective_match)) return;
  const unsigned bits = 8 * size_of(constant_operand<GridsanType>(call, 3));
  const auto vote = [&](Thread thread) { return resized(argument(4, thread), bits); };
  for (const Thread caller : {0, 1}) {
    for (const Thread voter : {0, 1}) {
      z3::expr is_set = is_there(voter) &&
                        (what == gridsan_collective_ballot ? vote(voter) != 0 : vote(voter) == vote(caller));
      if (mask != nullptr) is_set = is_set && launch_.names(value(mask, caller), voter);
      facts_.push_back(
          z3::implies(are_near && is_there(caller), launch_.names(value(&call, caller), voter) == is_set));
    }
  }
}

/// Says when the two threads get the same from an instruction that the solver cannot look into.
void ThreadPair::explain(llvm::Instruction& instruction) {
  const bool are_in_step = is_in_step(instruction.getParent());
  if (intrinsic_of(&instruction) == Intrinsic::collective) {
    if (are_in_step) explain_collective(llvm::cast<llvm::CallInst>(instruction));
    return;
  }
  if (are_in_step && !setting_.uniformity.varies(&instruction)) return;
  auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
  const bool is_steady_load = load != nullptr && are_in_step && setting_.memory.is_steady(*load) &&
                              setting_.memory.private_objects(load->getPointerOperand()).empty();
  if (!is_steady_load && !is_function_of_operands(instruction)) return;
  z3::expr_vector are_alike(launch_.context());
  const std::vector<z3::expr> first = operands(instruction, 0);
  const std::vector<z3::expr> second = operands(instruction, 1);
  for (const auto [one, other] : llvm::zip(first, second)) are_alike.push_back(one == other);
  facts_.push_back(z3::implies(z3::mk_and(are_alike), value(&instruction, 0) == value(&instruction, 1)));
}

z3::expr ThreadPair::facts() {
  while ((explained_ < opaque_.size() || closed_ < finished_.size()) && values_.size() < most_terms) {
    if (closed_ == finished_.size()) {
      explain(*opaque_[explained_++]);
      continue;
    }
    llvm::BasicBlock* const latch = finished_[closed_++]->getLoopLatch();
    for (const Thread thread : {0, 1}) facts_.push_back(!reaches(latch, thread));
  }
  return z3::mk_and(facts_);
}

/// A value that is passed through shared memory is taken for that of the last store to its array.
void ThreadPair::guess_stored_value(llvm::LoadInst& load) {
  const KernelGraph& graph = setting_.graph;
  const Provenance source = graph.trace(load.getPointerOperand());
  for (llvm::BasicBlock* block :
       llvm::reverse(std::span(graph.order()).first(graph.index_of(load.getParent()) + 1))) {
    for (llvm::Instruction& instruction : llvm::reverse(*block)) {
      auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      if (store == nullptr || store->getValueOperand()->getType() != load.getType() ||
          (block == load.getParent() && load.comesBefore(store)) ||
          graph.trace(store->getPointerOperand()).objects != source.objects)
        continue;
      const bool is_uniform = !setting_.uniformity.varies(&load);
      for (const Thread thread : {0, 1})
        guesses_.push_back(value(&load, thread) == value(store->getValueOperand(), is_uniform ? 0 : thread));
      return;
    }
  }
}

std::vector<InputRead> ThreadPair::reads() {
  std::vector<InputRead> all;
  for (std::size_t next = 0; next < opaque_.size() && all.size() < most_reads; ++next) {
    auto* const load = llvm::dyn_cast<llvm::LoadInst>(opaque_[next]);
    if (load == nullptr) continue;
    const Provenance source = setting_.graph.trace(load->getPointerOperand());
    if (!source.is_single()) continue;
    if (source.space != Space::global) guess_stored_value(*load);
    const std::optional<std::size_t> parameter = setting_.graph.parameter_of(source.objects.front());
    for (const Thread thread : {0, 1}) {
      if (!parameter) break;
      const InputRead read{*parameter,
                           value(load->getPointerOperand(), thread) - launch_.address(source.objects.front()),
                           value(load, thread), reaches(load->getParent(), thread)};
      facts_.push_back(z3::implies(read.is_made, z3::ult(read.offset, static_cast<int>(farthest_read))));
      for (const InputRead& other : all)
        if (other.parameter == read.parameter && bits_of(other.value) == bits_of(read.value))
          facts_.push_back(z3::implies(other.offset == read.offset, other.value == read.value));
      all.push_back(read);
    }
  }
  return all;
}

z3::expr ThreadPair::is_plausible() { return z3::mk_and(guesses_); }

z3::expr ThreadPair::has_laps_up_to(std::uint64_t most) const {
  z3::expr_vector all(launch_.context());
  for (const auto& [key, laps] : laps_) {
    // A loop that has ended may have had to go round.
    const bool is_open = is_around(*setting_.graph.loop_of(llvm::cast<llvm::BasicBlock>(key.first)));
    all.push_back(
        z3::ule(laps, launch_.context().bv_val(is_open ? most : std::max<std::uint64_t>(most, 1024), 64)));
  }
  return z3::mk_and(all);
}

}  // namespace gridsan
