#include "analysis/uniformity.hpp"

#include <llvm/IR/CFG.h>

#include <map>

#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

/// More would only lengthen the search for the one to blame.
constexpr std::size_t most_splits = 16;

}  // namespace

Uniformity::Uniformity(const KernelGraph& graph, const MemoryModel& memory, Level level,
                       std::uint32_t subgroup_size, bool is_one_row)
    : graph_(graph), memory_(memory), level_(level), subgroup_size_(subgroup_size), is_one_row_(is_one_row) {
  for (bool changed = true; changed;) {
    changed = false;
    for (llvm::BasicBlock* block : graph.order())
      if (!graph.is_dropped(block, level)) changed |= visit(*block);
  }
}

bool Uniformity::visit(llvm::BasicBlock& block) {
  bool changed = false;
  for (llvm::Instruction& instruction : block) {
    if (varies(&instruction)) continue;
    if (instruction.getType()->isVoidTy() && !instruction.isTerminator()) {
      changed |= taint_private_memory(instruction);
      continue;
    }
    if (intrinsic_of(&instruction) == Intrinsic::atomic) changed |= taint_private_memory(instruction);
    Cause cause = cause_of(instruction);
    if (cause == nullptr) continue;
    causes_[&instruction] = cause;
    changed = true;
    if (instruction.isTerminator()) spread_from(block);
  }
  return changed;
}

bool Uniformity::taint_private_memory(llvm::Instruction& instruction) {
  bool changed = false;
  for (const PointerUse& use : pointer_uses(instruction)) {
    if (!use.writes) continue;
    const auto objects = memory_.private_objects(use.pointer);
    if (objects.empty()) continue;
    const auto splits = splits_of(instruction.getParent());
    Cause cause = splits.empty() ? cause_in_operands(instruction) : splits.front()->getTerminator();
    if (!llvm::isa<llvm::StoreInst>(instruction)) cause = &instruction;
    if (cause == nullptr) continue;
    for (const std::uint32_t object : objects) changed |= private_objects_.try_emplace(object, cause).second;
  }
  return changed;
}

void Uniformity::note_split(const llvm::BasicBlock* block, llvm::BasicBlock& split) {
  auto& splits = splits_[block];
  if (splits.size() < most_splits && !llvm::is_contained(splits, &split)) splits.push_back(&split);
}

void Uniformity::spread_from(llvm::BasicBlock& split) {
  // By the index of a block, the label that has come to it.
  std::map<unsigned, unsigned> frontier;
  unsigned labels = 0;
  const auto send = [&](llvm::BasicBlock* to, unsigned label) {
    const auto [entry, is_new] = frontier.try_emplace(graph_.index_of(to), label);
    if (is_new || entry->second == label) return;
    entry->second = ++labels;
    joins_.try_emplace(to, split.getTerminator());
  };
  for (llvm::BasicBlock* next : graph_.ways_on(&split, level_)) send(next, ++labels);

  bool some_have_ended = false;
  while (frontier.size() > (some_have_ended ? 0 : 1)) {
    const auto [index, label] = *frontier.begin();
    frontier.erase(frontier.begin());
    llvm::BasicBlock* const block = graph_.order()[index];
    note_split(block, split);
    const llvm::Loop* const loop = graph_.loop_of(block);
    if (loop == nullptr || loop->getLoopLatch() != block) {
      const auto ways = graph_.ways_on(block, level_);
      some_have_ended |= ways.empty();
      for (llvm::BasicBlock* next : ways) send(next, label);
      continue;
    }
    llvm::SmallVector<llvm::Loop::Edge> exits;
    loop->getExitEdges(exits);
    llvm::erase_if(exits, [&](const auto& exit) { return graph_.is_dropped(exit.second, level_); });
    some_have_ended |= exits.empty();
    if (!loop->contains(&split)) continue;
    // Some go round again while the others have left.
    uneven_loops_.try_emplace(loop, split.getTerminator());
    for (const llvm::BasicBlock* inside : loop->blocks()) note_split(inside, split);
    for (const auto& [from, to] : exits) send(to, ++labels);
  }
}

Uniformity::Cause Uniformity::cause_of_use(const llvm::Value* value, const llvm::BasicBlock* block) const {
  auto* const source = const_cast<llvm::Instruction*>(llvm::dyn_cast<llvm::Instruction>(value));
  if (source == nullptr) return nullptr;
  if (varies(source)) return source;
  for (const llvm::Loop* loop = graph_.loop_of(source->getParent());
       loop != nullptr && !loop->contains(block); loop = loop->getParentLoop())
    if (Cause cause = uneven_loops_.lookup(loop)) return cause;
  return nullptr;
}

Uniformity::Cause Uniformity::cause_in_operands(llvm::Instruction& instruction) const {
  const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  for (const llvm::Use& operand : instruction.operands()) {
    if (call != nullptr && !call->isArgOperand(&operand)) continue;
    if (Cause cause = cause_of_use(operand, instruction.getParent())) return cause;
  }
  return nullptr;
}

Uniformity::Cause Uniformity::cause_of_read(llvm::Instruction& read) const {
  if (Cause cause = cause_in_operands(read)) return cause;
  for (const std::uint32_t object : memory_.private_objects(pointer_uses(read).front().pointer))
    if (Cause cause = private_objects_.lookup(object)) return cause;
  return memory_.is_steady(read) ? nullptr : &read;
}

Uniformity::Cause Uniformity::cause_of_collective(llvm::CallInst& call) const {
  const auto team = constant_operand<GridsanTeam>(call, 0);
  if (level_ == Level::group && !spans_group(team)) return &call;
  if (team == gridsan_team_masked_lanes) {
    const llvm::Value* const mask = mask_of(call);
    if (mask == nullptr || varies_in(mask, call.getParent())) return &call;
  }
  switch (constant_operand<GridsanCollective>(call, 1)) {
    case gridsan_collective_reduce: return operand_or(call, 5, 1U) == 0 ? nullptr : &call;
    case gridsan_collective_ballot: return nullptr;
    case gridsan_collective_shuffle:
    case gridsan_collective_broadcast: return cause_of_use(call.getArgOperand(5), call.getParent());
    default: return &call;
  }
}

bool Uniformity::is_subgroup_number(llvm::Instruction& instruction) const {
  const unsigned opcode = instruction.getOpcode();
  const bool is_shift = opcode == llvm::Instruction::LShr || opcode == llvm::Instruction::AShr;
  if (level_ == Level::group || instruction.getType()->isVectorTy() ||
      (!is_shift && opcode != llvm::Instruction::UDiv && opcode != llvm::Instruction::SDiv))
    return false;
  // An index has at most 11 bits, so it is whole and not negative in 16.
  llvm::Value* index = unmarked(instruction.getOperand(0));
  while (llvm::isa<llvm::ZExtInst, llvm::SExtInst, llvm::TruncInst>(index) &&
         index->getType()->getIntegerBitWidth() >= 16)
    index = unmarked(llvm::cast<llvm::Instruction>(index)->getOperand(0));
  const bool is_index = query_of(index) == gridsan_query_local_index ||
                        (is_one_row_ && query_of(index) == gridsan_query_local_id &&
                         llvm::isa<llvm::Constant>(llvm::cast<llvm::CallInst>(index)->getArgOperand(1)));
  if (!is_index) return false;
  const auto* const by = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
  if (by == nullptr)
    return !is_shift && query_of(uncast(instruction.getOperand(1))) == gridsan_query_subgroup_size;
  return (is_shift ? std::uint64_t{1} << by->getLimitedValue(63) : by->getLimitedValue()) % subgroup_size_ ==
         0;
}

Uniformity::Cause Uniformity::cause_of(llvm::Instruction& instruction) const {
  llvm::BasicBlock* const block = instruction.getParent();
  if (instruction.isTerminator())
    return graph_.ways_on(block, level_).size() > 1 ? cause_of_use(condition_of(*block), block) : nullptr;
  if (auto* const phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
    Cause cause = cause_in_operands(instruction);
    return cause != nullptr || llvm::all_equal(phi->incoming_values()) ? cause : joins_.lookup(block);
  }
  if (llvm::isa<llvm::LoadInst>(instruction)) return cause_of_read(instruction);
  switch (intrinsic_of(&instruction)) {
    case Intrinsic::query:
      return differs_by_thread(*query_of(&instruction)) ? &instruction : cause_in_operands(instruction);
    case Intrinsic::atomic:
    case Intrinsic::image_read: return cause_of_read(instruction);
    case Intrinsic::collective: return cause_of_collective(llvm::cast<llvm::CallInst>(instruction));
    case Intrinsic::group_copy:
    case Intrinsic::unwritten: return nullptr;
    default: break;
  }
  if (!is_function_of_operands(instruction)) return &instruction;
  return is_subgroup_number(instruction) ? nullptr : cause_in_operands(instruction);
}

bool Uniformity::varies_in(const llvm::Value* value, const llvm::BasicBlock* block) const {
  return cause_of_use(value, block) != nullptr;
}

llvm::ArrayRef<llvm::BasicBlock*> Uniformity::splits_of(const llvm::BasicBlock* block) const {
  const auto found = splits_.find(block);
  return found == splits_.end() ? llvm::ArrayRef<llvm::BasicBlock*>() : found->second;
}

std::vector<llvm::Instruction*> Uniformity::chain_to(llvm::Value* value,
                                                     const llvm::BasicBlock* block) const {
  llvm::SetVector<llvm::Instruction*> chain;
  for (Cause link = cause_of_use(value, block); link != nullptr && chain.insert(link);)
    link = causes_.lookup(link);
  return {chain.rbegin(), chain.rend()};
}

}  // namespace gridsan
