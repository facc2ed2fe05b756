#include "analysis/kernel_graph.hpp"

#include <llvm/ADT/DepthFirstIterator.h>

#include <stdexcept>

#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"
#include "passes/program_order.hpp"

namespace gridsan {
namespace {

std::optional<Meeting> describe_meeting(llvm::CallInst& call) {
  const Intrinsic intrinsic = intrinsic_of(&call);
  if (intrinsic == Intrinsic::group_copy || intrinsic == Intrinsic::group_wait)
    return Meeting{
        .call = &call, .level = Level::group, .alike = llvm::to_vector_of<llvm::Value*>(call.args())};
  if (intrinsic != Intrinsic::barrier && intrinsic != Intrinsic::collective) return std::nullopt;

  const auto team = constant_operand<GridsanTeam>(call, 0);
  if (team == gridsan_team_active_lanes) return std::nullopt;
  Meeting meeting{.call = &call, .level = spans_group(team) ? Level::group : Level::subgroup};
  if (team == gridsan_team_masked_lanes) {
    meeting.level = Level::live_lanes;
    meeting.mask = mask_of(call);
  }
  if (intrinsic == Intrinsic::barrier)
    meeting.alike = {call.getArgOperand(1), call.getArgOperand(2)};
  else if (constant_operand<GridsanCollective>(call, 1) == gridsan_collective_broadcast)
    meeting.alike = {call.getArgOperand(5)};
  return meeting;
}

bool is_fault(const llvm::Instruction& instruction) {
  const Intrinsic intrinsic = intrinsic_of(&instruction);
  return intrinsic == Intrinsic::halt || intrinsic == Intrinsic::bad_element;
}

}  // namespace

KernelGraph::KernelGraph(llvm::Function& step, KernelInfo& info, KernelSignature kernel)
    : info_(info), inputs_(std::move(kernel)), tree_(step), loops_(tree_), tracer_(info) {
  order_blocks(step);
  find_meetings();
  find_dead_ends();
  split_off_pointers();
}

void KernelGraph::order_blocks(llvm::Function& step) {
  order_ = program_order(step, loops_);
  for (const auto [index, block] : llvm::enumerate(order_)) indices_[block] = index;
  // Everything here rests on this.
  for (llvm::BasicBlock* block : order_) {
    for (const llvm::BasicBlock* next : llvm::successors(block)) {
      const llvm::Loop* const loop = loop_of(next);
      const bool is_back_edge = loop != nullptr && loop->getHeader() == next &&
                                loop->getLoopLatch() == block && block->getUniqueSuccessor() == next;
      if (index_of(next) <= index_of(block) && !is_back_edge)
        throw std::runtime_error("it has a loop that the analysis cannot follow");
    }
  }
}

void KernelGraph::find_meetings() {
  for (llvm::BasicBlock* block : order_)
    for (llvm::Instruction& instruction : *block)
      if (auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        if (std::optional<Meeting> meeting = describe_meeting(*call)) meetings_.push_back(*meeting);
}

void KernelGraph::find_dead_ends() {
  for (llvm::BasicBlock* block : llvm::reverse(order_)) {
    const auto is_doomed = [&](const llvm::BasicBlock* next) { return doomed_.contains(next); };
    if (llvm::any_of(*block, is_fault) ||
        (!llvm::succ_empty(block) && llvm::all_of(llvm::successors(block), is_doomed)))
      doomed_.insert(block);
  }
  llvm::df_iterator_default_set<llvm::BasicBlock*> seen;
  for (const Meeting& meeting : meetings_)
    for (llvm::BasicBlock* block : llvm::inverse_depth_first_ext(meeting.call->getParent(), seen))
      before_meetings_.insert(block);
}

void KernelGraph::split_off_pointers() {
  const std::size_t declared = inputs_.parameters.size();
  for (const ObjectInfo& object : info_.objects) {
    if (object.source != ObjectInfo::Source::argument) continue;
    for (std::size_t index = 0; index < declared; ++index) {
      Parameter& holder = inputs_.parameters[index];
      const std::uint64_t within = object.index - holder.offset;
      if (holder.kind != ParameterKind::value || within >= holder.size) continue;
      std::erase_if(holder.element.scalars, [&](auto scalar) { return scalar.offset - within < 8; });
      // What it points to is not known.
      Parameter pointer{.name = holder.name + "." + std::to_string(within),
                        .type_name = "int*",
                        .spelling = "int *",
                        .kind = ParameterKind::buffer,
                        .space = Space::global,
                        .offset = static_cast<std::uint32_t>(object.index),
                        .size = 8,
                        .element = {.size = 4, .scalars = {{.offset = 0, .type = ScalarType::i32}}},
                        .position = holder.position};
      inputs_.parameters.push_back(std::move(pointer));
    }
  }
}

bool KernelGraph::is_dropped(const llvm::BasicBlock* block, Level level) const {
  return doomed_.contains(block) || (level == Level::live_lanes && !before_meetings_.contains(block));
}

llvm::SmallVector<llvm::BasicBlock*, 2> KernelGraph::ways_on(llvm::BasicBlock* block, Level level) const {
  llvm::SmallVector<llvm::BasicBlock*, 2> ways;
  for (llvm::BasicBlock* next : llvm::successors(block))
    if (!is_dropped(next, level) && !llvm::is_contained(ways, next)) ways.push_back(next);
  return ways;
}

std::optional<std::size_t> KernelGraph::parameter_of(std::uint32_t object) const {
  if (info_.objects[object].source != ObjectInfo::Source::argument) return std::nullopt;
  for (const auto [index, parameter] : llvm::enumerate(inputs_.parameters))
    if (parameter.kind == ParameterKind::buffer && parameter.offset == info_.objects[object].index)
      return index;
  return std::nullopt;
}

std::optional<InputPlace> KernelGraph::fixed_place(llvm::Instruction& instruction) const {
  auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
  if (load == nullptr || load->isVolatile()) return std::nullopt;
  llvm::APInt offset(64, 0);
  const llvm::Value* const base =
      load->getPointerOperand()->stripAndAccumulateConstantOffsets(load->getDataLayout(), offset, true);
  if (intrinsic_of(base) != Intrinsic::object || offset.isNegative()) return std::nullopt;
  const std::uint32_t object = constant_operand(*llvm::cast<llvm::CallInst>(base), 0);
  if (info_.objects[object].written) return std::nullopt;
  if (const auto parameter = parameter_of(object)) return InputPlace{*parameter, offset.getZExtValue()};
  if (object != 0) return std::nullopt;

  const std::uint64_t bytes = load->getDataLayout().getTypeStoreSize(load->getType());
  for (const auto [index, parameter] : llvm::enumerate(inputs_.parameters)) {
    const std::uint64_t within = offset.getZExtValue() - parameter.offset;
    if (parameter.kind == ParameterKind::value && within < parameter.size && within + bytes <= parameter.size)
      return InputPlace{index, within};
  }
  return std::nullopt;
}

SourcePosition KernelGraph::position_of(const llvm::Instruction& instruction) const {
  add_site(info_, instruction.getDebugLoc(), {});
  SourcePosition position = std::move(info_.sites.back().position);
  info_.sites.pop_back();
  return position;
}

llvm::Value* condition_of(const llvm::BasicBlock& block) {
  const llvm::Instruction* const last = block.getTerminator();
  return last->getNumSuccessors() > 1 ? last->getOperand(0) : nullptr;
}

llvm::Value* mask_of(llvm::CallInst& call) {
  if (constant_operand<GridsanTeam>(call, 0) != gridsan_team_masked_lanes) return nullptr;
  for (llvm::Instruction* before = call.getPrevNode(); before != nullptr; before = before->getPrevNode())
    if (intrinsic_of(before) == Intrinsic::lane_mask) return before->getOperand(0);
  return nullptr;
}

llvm::Value* unmarked(llvm::Value* value) {
  while (llvm::isa<llvm::FreezeInst>(value) || intrinsic_of(value) == Intrinsic::read)
    value = llvm::cast<llvm::Instruction>(value)->getOperand(0);
  return value;
}

llvm::Value* uncast(llvm::Value* value) {
  for (value = unmarked(value); llvm::isa<llvm::ZExtInst, llvm::SExtInst, llvm::TruncInst>(value);)
    value = unmarked(llvm::cast<llvm::Instruction>(value)->getOperand(0));
  return value;
}

bool is_function_of_operands(const llvm::Instruction& instruction) {
  if (!llvm::isa<llvm::CallInst>(instruction))
    return llvm::isa<llvm::UnaryOperator, llvm::BinaryOperator, llvm::CastInst, llvm::CmpInst,
                     llvm::GetElementPtrInst, llvm::SelectInst, llvm::FreezeInst, llvm::ExtractElementInst,
                     llvm::InsertElementInst, llvm::ShuffleVectorInst, llvm::ExtractValueInst,
                     llvm::InsertValueInst>(instruction);
  switch (intrinsic_of(&instruction)) {
    case Intrinsic::object:
    case Intrinsic::read:
    case Intrinsic::space:
    case Intrinsic::image_query: return true;
    default: return is_arithmetic_call(&instruction);
  }
}

std::optional<GridsanQuery> query_of(const llvm::Value* value) {
  if (intrinsic_of(value) != Intrinsic::query) return std::nullopt;
  return constant_operand<GridsanQuery>(*llvm::cast<llvm::CallInst>(value), 0);
}

}  // namespace gridsan
