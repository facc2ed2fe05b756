#include "analysis/survey_inputs.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SparseBitVector.h>
#include <llvm/IR/CFG.h>

#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

/// What a value is computed from. The bits from `first_field` on stand for the fields in `Survey::fields_`.
using Sources = llvm::SparseBitVector<>;
enum Source : unsigned { thread_id, group_id, contents, variable, first_field };

class Survey {
 public:
  explicit Survey(const KernelGraph& graph) : graph_(graph) {}

  KernelFacts run() && {
    facts_.inputs = graph_.inputs();
    facts_.resources = graph_.info().resources;
    // Atomics tell threads apart without any id.
    facts_.reads_axis[0] = true;
    facts_.barrier_count = graph_.meetings().size();
    if (facts_.barrier_count != 0) facts_.first_barrier = graph_.position_of(*graph_.meetings().front().call);
    for (const ObjectInfo& object : graph_.info().objects) note_object(object);
    while (spread()) {
    }
    for_each_instruction([&](llvm::Instruction& instruction) { note_use(instruction); });
    for_each_instruction([&](llvm::Instruction& instruction) { note_access(instruction); });
    for (const Meeting& meeting : graph_.meetings())
      if (meeting.level == Level::group) note_rounds(*meeting.call);
    return std::move(facts_);
  }

 private:
  void for_each_instruction(llvm::function_ref<void(llvm::Instruction&)> visit) {
    for (llvm::BasicBlock* block : graph_.order())
      for (llvm::Instruction& instruction : *block) visit(instruction);
  }

  void note_object(const ObjectInfo& object) {
    if (object.space != Space::shared && object.space != Space::thread) return;
    facts_.has_local_state = true;
    facts_.has_dynamic_shared |= object.source == ObjectInfo::Source::dynamic_shared;
    if (object.space == Space::shared && object.element_bytes != 0)
      facts_.size_hints.insert(object.size / object.element_bytes);
  }

  const Sources& sources_of(const llvm::Value* value) const {
    static const Sources none;
    const auto found = sources_.find(value);
    return found == sources_.end() ? none : found->second;
  }

  /// The branches that let only some threads get to a block.
  [[nodiscard]] Sources control_of(llvm::BasicBlock* block) const {
    Sources all;
    for (const auto* node = graph_.tree().getNode(block); node->getIDom() != nullptr;
         node = node->getIDom()) {
      llvm::BasicBlock* const above = node->getIDom()->getBlock();
      if (!llvm::is_contained(llvm::successors(above), node->getBlock()) ||
          node->getBlock()->getUniquePredecessor() == nullptr ||
          graph_.ways_on(above, Level::group).size() < 2)
        continue;
      const Sources& sources = sources_of(condition_of(*above));
      if (sources.test(thread_id)) all |= sources;
    }
    return all;
  }

  void add_fields(const InputPlace& place, std::uint64_t bytes, Sources& sources) {
    const Parameter& parameter = graph_.inputs().parameters[place.parameter];
    if (!is_given_by_value(parameter)) return sources.set(contents);
    for (const auto [index, scalar] : llvm::enumerate(parameter.element.scalars)) {
      if (scalar.offset - place.offset >= bytes) continue;
      const Field field{place.parameter, index};
      if (!llvm::is_contained(fields_, field)) fields_.push_back(field);
      sources.set(first_field + (llvm::find(fields_, field) - fields_.begin()));
    }
  }

  Sources sources_of_read(llvm::Instruction& read, llvm::Value* pointer) {
    Sources sources;
    if (const auto place = graph_.fixed_place(read)) {
      add_fields(*place, read.getDataLayout().getTypeStoreSize(read.getType()), sources);
      return sources;
    }
    if (sources_of(pointer).test(thread_id)) sources.set(thread_id);
    const Provenance provenance = graph_.trace(pointer);
    if (provenance.may_be_unknown) sources.set(contents);
    for (const std::uint32_t index : provenance.objects) {
      const ObjectInfo& object = graph_.info().objects[index];
      if (object.space == Space::thread || object.space == Space::shared)
        sources |= stored_[index];
      else
        sources.set(is_for_the_host(object) ? variable : contents);
    }
    return sources;
  }

  /// A variable without an initialiser is all zeros here, and may be anything once the host has set it.
  [[nodiscard]] bool is_for_the_host(const ObjectInfo& object) const {
    return object.source == ObjectInfo::Source::program_variable &&
           llvm::any_of(graph_.info().variables, [&](const ProgramVariable& each) {
             return each.number == object.index && each.contents.empty();
           });
  }

  Sources sources_of_result(llvm::Instruction& instruction) {
    Sources sources;
    if (const auto query = query_of(&instruction)) {
      if (differs_by_thread(*query)) sources.set(thread_id);
      if (query == gridsan_query_global_id || query == gridsan_query_group_id) sources.set(group_id);
      return sources;
    }
    for (const PointerUse& use : pointer_uses(instruction))
      if (use.reads) return sources_of_read(instruction, use.pointer);
    for (const llvm::Value* operand : instruction.operands()) sources |= sources_of(operand);
    return sources;
  }

  bool spread() {
    bool changed = false;
    for_each_instruction([&](llvm::Instruction& instruction) {
      if (!instruction.getType()->isVoidTy()) {
        const Sources sources = sources_of_result(instruction);
        changed |= sources_[&instruction] |= sources;
      }
      if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
        for (const std::uint32_t object : graph_.trace(store->getPointerOperand()).objects)
          changed |= stored_[object] |= sources_of(store->getValueOperand());
    });
    return changed;
  }

  void for_each_field(const Sources& sources, llvm::function_ref<void(FieldUse&)> visit) {
    for (const unsigned bit : sources)
      if (bit >= first_field) visit(facts_.fields[fields_[bit - first_field]]);
  }

  void note_case(llvm::Value* value, const llvm::Value* constant) {
    const auto* const fixed = llvm::dyn_cast<llvm::ConstantInt>(constant);
    if (fixed == nullptr || fixed->getBitWidth() > 64 || !llvm::isa<llvm::LoadInst>(uncast(value))) return;
    for_each_field(sources_of(value), [&](FieldUse& use) { use.cases.insert(fixed->getSExtValue()); });
  }

  void note_comparison(llvm::ICmpInst& test) {
    if (test.isEquality() && llvm::isa<llvm::Constant>(test.getOperand(1)))
      return note_case(test.getOperand(0), test.getOperand(1));
    const bool is_assumed = !test.use_empty() && llvm::all_of(test.users(), [&](llvm::User* user) {
      auto* const branch = llvm::dyn_cast<llvm::BranchInst>(user);
      return branch != nullptr && graph_.ways_on(branch->getParent(), Level::group).size() < 2;
    });
    const Sources& sources = sources_of(&test);
    const bool is_bound = !is_assumed && sources.test(group_id) && !sources.test(contents);
    for_each_field(sources, [&](FieldUse& use) {
      use.is_ordered = true;
      use.bounds_groups |= is_bound;
      use.bounds_threads |= is_bound && sources.test(thread_id);
    });
  }

  void note_query(const llvm::CallInst& call, GridsanQuery query) {
    if (query == gridsan_query_local_index) facts_.reads_thread[0] = facts_.reads_axis[0] = true;
    if (query >= gridsan_query_dimensions) return;
    facts_.reads_offset |= query == gridsan_query_global_offset;
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      if (operand_or(call, 1, axis) != axis) continue;
      facts_.reads_axis.at(axis) = true;
      facts_.reads_thread.at(axis) |= differs_by_thread(query);
      facts_.reads_group.at(axis) |= query == gridsan_query_global_id || query == gridsan_query_group_id;
    }
  }

  void note_step(llvm::Instruction& sum) {
    const auto* const step = llvm::dyn_cast<llvm::ConstantInt>(sum.getOperand(1));
    const auto* const counter = llvm::dyn_cast<llvm::PHINode>(unmarked(sum.getOperand(0)));
    if (step != nullptr && counter != nullptr && step->getValue().ule(max_group_threads) &&
        llvm::is_contained(counter->incoming_values(), &sum))
      facts_.longest_step = std::max(facts_.longest_step, step->getZExtValue());
  }

  void note_use(llvm::Instruction& instruction) {
    if (const auto query = query_of(&instruction))
      note_query(llvm::cast<llvm::CallInst>(instruction), *query);
    if (auto* const test = llvm::dyn_cast<llvm::ICmpInst>(&instruction)) note_comparison(*test);
    if (instruction.getOpcode() == llvm::Instruction::Add) note_step(instruction);
    if (auto* const choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction))
      for (const auto& each : choice->cases()) note_case(choice->getCondition(), each.getCaseValue());
    if (llvm::isa<llvm::GetElementPtrInst>(instruction))
      for_each_field(sources_of(&instruction), [](FieldUse& use) { use.is_ordered = true; });
    if (instruction.isTerminator())
      facts_.is_steered_by_variables |= sources_of(condition_of(*instruction.getParent())).test(variable);
    if (llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::PHINode>(instruction))
      for (const llvm::Value* operand : instruction.operands())
        if (const auto* const fixed = llvm::dyn_cast<llvm::ConstantInt>(operand))
          facts_.size_hints.insert(fixed->getLimitedValue());

    const Intrinsic intrinsic = intrinsic_of(&instruction);
    facts_.has_local_state |= intrinsic == Intrinsic::collective || intrinsic == Intrinsic::unwritten;
    if (intrinsic != Intrinsic::halt) return;
    const Site& site = graph_.info().sites[constant_operand(llvm::cast<llvm::CallInst>(instruction), 0)];
    if (site.kind == SiteKind::unsupported) facts_.unsupported.push_back(site);
  }

  /// With what chooses among the values of each phi on the way to it, and so how far a counter goes.
  Sources trace_address(llvm::Value* address) {
    Sources all = sources_of(address);
    in_addresses_ |= all;
    llvm::SetVector<llvm::Value*> slice;
    slice.insert(address);
    for (std::size_t next = 0; next < slice.size(); ++next) {
      auto* const step = llvm::dyn_cast<llvm::Instruction>(slice[next]);
      if (step == nullptr || llvm::isa<llvm::LoadInst>(step)) continue;
      if (llvm::isa<llvm::PHINode>(step)) {
        all |= choosers_of(*step->getParent());
        joins_in_addresses_.insert(step->getParent());
      }
      slice.insert_range(step->operand_values());
    }
    return all;
  }

  /// The conditions between a block's dominator and itself, and those of the loop that it heads.
  const Sources& choosers_of(llvm::BasicBlock& join) {
    const auto [entry, is_new] = choosers_.try_emplace(&join);
    if (!is_new) return entry->second;
    const llvm::Loop* const loop = graph_.loop_of(&join);
    if (loop != nullptr && loop->getHeader() == &join) {
      for (const llvm::BasicBlock* block : loop->blocks())
        if (loop->isLoopExiting(block)) entry->second |= sources_of(condition_of(*block));
      return entry->second;
    }
    const unsigned first = graph_.index_of(graph_.tree().getNode(&join)->getIDom()->getBlock());
    for (unsigned index = first; index < graph_.index_of(&join); ++index)
      entry->second |= sources_of(condition_of(*graph_.order()[index]));
    return entry->second;
  }

  void add_steering(const Sources& sources, Steering& steering) {
    steering.by_contents |= sources.test(contents);
    steering.by_variables |= sources.test(variable);
    for_each_field(sources, [&](const FieldUse& use) { steering.by_numbers |= !use.bounds_groups; });
  }

  void note_access(llvm::Instruction& instruction) {
    for (const PointerUse& use : pointer_uses(instruction)) {
      const Provenance provenance = graph_.trace(use.pointer);
      if (provenance.is_traced && provenance.space == Space::global) continue;
      facts_.is_steered_by_variables |= sources_of(use.pointer).test(variable);
      if (provenance.is_traced && provenance.space == Space::thread) continue;
      SharedAccess& access = facts_.shared_accesses[graph_.position_of(instruction)];
      access.writes |= use.writes;
      access.is_plain &= provenance.is_traced && provenance.space == Space::shared &&
                         (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) ||
                          intrinsic_of(&instruction) == Intrinsic::atomic);
      add_steering(trace_address(use.pointer), access.address);
      add_steering(control_of(instruction.getParent()), access.threads);
    }
  }

  void note_rounds(const llvm::CallInst& barrier) {
    for (const llvm::Loop* loop = graph_.loop_of(barrier.getParent()); loop != nullptr;
         loop = loop->getParentLoop()) {
      if (joins_in_addresses_.contains(loop->getHeader())) continue;
      for_each_field(choosers_of(*loop->getHeader()) - in_addresses_,
                     [](FieldUse& use) { use.counts_rounds = true; });
    }
  }

  const KernelGraph& graph_;
  KernelFacts facts_;
  std::vector<Field> fields_;
  llvm::DenseMap<const llvm::Value*, Sources> sources_;
  std::map<std::uint32_t, Sources> stored_;  ///< By object.
  std::map<const llvm::BasicBlock*, Sources> choosers_;
  // What the addresses in shared memory are computed from.
  Sources in_addresses_;
  llvm::DenseSet<const llvm::BasicBlock*> joins_in_addresses_;
};

}  // namespace

KernelFacts survey_inputs(const KernelGraph& graph) { return Survey(graph).run(); }

}  // namespace gridsan
