#include "passes/mirror_variables.hpp"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include "abi/group_state.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

using Record = llvm::DbgVariableRecord;
/// Those of one variable in one inlined call, each after those that dominate it.
using Records = std::vector<Record*>;

/// What a front end has made up has no type.
bool is_users(const llvm::DILocalVariable& variable, const KernelInfo& info) {
  return variable.getType() != nullptr && !variable.getName().empty() &&
         info.user_files.contains(std::string_view(variable.getFilename()));
}

auto records_by_variable(llvm::Function& step, const KernelInfo& info) {
  llvm::MapVector<std::pair<const llvm::DILocalVariable*, const llvm::DILocation*>, Records> variables;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&step)) {
    for (llvm::Instruction& instruction : *block) {
      for (Record& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
        const llvm::DILocalVariable* const variable = record.getVariable();
        if (is_users(*variable, info))
          variables[{variable, record.getDebugLoc().getInlinedAt()}].push_back(&record);
      }
    }
  }
  return variables;
}

/// Whether the record gives its part of the variable a value that can be stored where the record stands.
bool is_storable(Record& record, const llvm::DominatorTree& tree) {
  if (!record.isDbgValue() || record.isKillLocation() || record.hasArgList() ||
      record.getExpression()->isComplex())
    return false;
  const llvm::Instruction* const place = record.getMarker()->MarkedInstr;
  const llvm::Value* const value = record.getValue();
  return place->getDataLayout().getTypeStoreSizeInBits(value->getType()) ==
             record.getFragmentOrEntireVariable().SizeInBits &&
         tree.dominates(value, place);
}

/// The records that assign to the variable, or none if they do not tell all that happens to it. Its life may
/// start with a record that has lost its value: that one stood for "unwritten".
Records assignments(const Records& records, const llvm::DominatorTree& tree) {
  const std::uint64_t bits = records.front()->getVariable()->getSizeInBits().value_or(0);
  if (bits == 0 || bits > 8 * max_value_bytes) return {};
  llvm::BitVector assigned(bits);
  Records kept;
  for (Record* record : records) {
    const auto part = record->getFragmentOrEntireVariable();
    if (is_storable(*record, tree)) {
      assigned.set(part.startInBits(), part.endInBits());
      kept.push_back(record);
    } else if (!record->isKillLocation() ||
               assigned.find_first_in(part.startInBits(), part.endInBits()) >= 0) {
      return {};
    }
  }
  return assigned.all() ? kept : Records{};
}

/// The accesses are volatile, or the slot would be promoted.
llvm::AllocaInst* mirror(llvm::Function& step, const Records& records) {
  llvm::DILocalVariable* const variable = records.front()->getVariable();
  llvm::IRBuilder<> builder(&step.front().front());
  llvm::AllocaInst* const slot = builder.CreateAlloca(builder.getIntNTy(*variable->getSizeInBits()));
  for (Record* record : records) {
    builder.SetInsertPoint(record->getMarker()->MarkedInstr);
    builder.SetCurrentDebugLocation({});
    llvm::Value* const offset = builder.getInt64(record->getFragmentOrEntireVariable().startInBits() / 8);
    builder.CreateAlignedStore(record->getValue(), builder.CreatePtrAdd(slot, offset), llvm::Align(1), true);
  }
  return slot;
}

/// The threads share the slots, so each takes its own values along to its next region.
void carry_across(llvm::CallInst& cut, llvm::AllocaInst& slot) {
  llvm::IRBuilder<> builder(&cut);
  llvm::Value* const value = builder.CreateLoad(slot.getAllocatedType(), &slot, true);
  builder.SetInsertPoint(cut.getNextNode());
  builder.SetCurrentDebugLocation({});
  builder.CreateStore(value, &slot, true);
}

/// Were a variable with no slot left out, a debugger would show an outer one of that name in its place.
void keep_name(llvm::DILocalVariable& variable) {
  llvm::DISubprogram* const function = variable.getScope()->getSubprogram();
  auto kept = llvm::to_vector_of<llvm::Metadata*>(function->getRetainedNodes());
  if (!llvm::is_contained(kept, &variable)) kept.push_back(&variable);
  function->replaceRetainedNodes(llvm::MDTuple::get(variable.getContext(), kept));
}

}  // namespace

void mirror_variables(llvm::Function& step, const KernelInfo& info) {
  const llvm::DominatorTree tree(step);
  const std::vector<llvm::CallInst*> cuts = calls_of(step, Intrinsic::stop);
  llvm::DIExpression* const as_it_is = llvm::DIExpression::get(step.getContext(), {});
  Records declarations;
  for (const auto& [key, records] : records_by_variable(step, info)) {
    llvm::DILocalVariable* const variable = records.front()->getVariable();
    const Records stores = assignments(records, tree);
    if (stores.empty()) {
      keep_name(*variable);
      continue;
    }
    llvm::AllocaInst* const slot = mirror(step, stores);
    for (llvm::CallInst* cut : cuts) carry_across(*cut, *slot);
    declarations.push_back(Record::createDVRDeclare(slot, variable, as_it_is, stores.front()->getDebugLoc()));
  }
  for (llvm::Instruction& instruction : llvm::instructions(step)) instruction.dropDbgRecords();
  for (Record* declaration : declarations)
    step.front().insertDbgRecordBefore(declaration, step.front().getTerminator()->getIterator());
}

}  // namespace gridsan
