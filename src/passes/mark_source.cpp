#include "passes/mark_source.hpp"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"

namespace gridsan {
namespace {

using Declarations = llvm::DenseMap<llvm::AllocaInst*, llvm::Instruction*>;

/// For each named local that is no parameter, the instruction before which it is declared.
Declarations take_declarations(llvm::Function& function, bool keeps_records) {
  Declarations declarations;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      auto* const local =
          record.isDbgDeclare() ? llvm::dyn_cast_or_null<llvm::AllocaInst>(record.getAddress()) : nullptr;
      if (local == nullptr) continue;
      set_variable(*local, record.getVariable());
      if (!record.getVariable()->isParameter()) declarations[local] = &instruction;
    }
    if (!keeps_records) instruction.dropDbgRecords();
  }
  return declarations;
}

bool comes_before_uses(const llvm::Instruction& first, const llvm::AllocaInst& local,
                       const llvm::DominatorTree& tree) {
  return llvm::all_of(local.uses(), [&](const llvm::Use& use) {
    const auto* const user = llvm::cast<llvm::Instruction>(use.getUser());
    return user == &first ||
           (first.getParent() == user->getParent() ? first.comesBefore(user)
                                                   : tree.dominates(first.getParent(), user->getParent()));
  });
}

/// A scalar that is set before anything else is done with it. Vectors and aggregates do not count, as the
/// value that they are set to can hold unwritten parts, which a later read must be blamed for.
bool is_initialised(const llvm::AllocaInst& local, const llvm::DominatorTree& tree) {
  llvm::Type* const type = local.getAllocatedType();
  if (type->isAggregateType() || type->isVectorTy()) return false;
  return llvm::any_of(local.users(), [&](const llvm::User* user) {
    const auto* const store = llvm::dyn_cast<llvm::StoreInst>(user);
    return store != nullptr && store->getValueOperand() != &local &&
           store->getValueOperand()->getType() == type && comes_before_uses(*store, local, tree);
  });
}

void start_life(llvm::AllocaInst& local, SiteId site, llvm::Instruction* before) {
  llvm::IRBuilder<> builder(before);
  llvm::Type* const type = local.getAllocatedType();
  if (type->isAggregateType() || type->isVectorTy()) {
    // Unlike one store, a copy can be split in whatever way the local comes to be.
    llvm::Value* const source =
        call_intrinsic(builder, Intrinsic::unwritten_memory, builder.getPtrTy(), builder.getInt32(site));
    builder.CreateMemCpy(&local, local.getAlign(), source, local.getAlign(),
                         local.getDataLayout().getTypeAllocSize(type));
  } else {
    builder.CreateStore(call_intrinsic(builder, Intrinsic::unwritten, type, builder.getInt32(site)), &local);
  }
}

void start_lives(llvm::Function& function, const Declarations& declarations, KernelInfo& info) {
  const llvm::DominatorTree tree(function);
  std::vector<llvm::AllocaInst*> locals;
  for (llvm::Instruction& instruction : function.getEntryBlock())
    if (auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) locals.push_back(local);
  if (locals.empty()) return;
  llvm::Instruction* const entry = locals.back()->getNextNode();

  for (llvm::AllocaInst* local : locals) {
    if (local->isArrayAllocation() || is_initialised(*local, tree)) continue;
    set_tag(*local, Tag::may_be_unwritten);
    Site site{.kind = SiteKind::variable};
    if (const llvm::DILocalVariable* const variable = variable_of(*local)) {
      site.name = variable->getName();
      site.position = site.declared = position_of(*variable);
    }
    const SiteId id = add_site(info, {}, std::move(site));
    llvm::Instruction* const declaration = declarations.lookup(local);
    // A jump can pass a declaration by.
    if (declaration == nullptr || !comes_before_uses(*declaration, *local, tree))
      start_life(*local, id, entry);
    if (declaration != nullptr) start_life(*local, id, declaration);
  }
}

void drop_promises(llvm::Function& function) {
  llvm::AttributeMask promises = llvm::AttributeFuncs::getUBImplyingAttributes();
  for (const auto kind : {llvm::Attribute::NoAlias, llvm::Attribute::NonNull, llvm::Attribute::Range})
    promises.addAttribute(kind);
  function.removeRetAttrs(promises);
  for (llvm::Argument& argument : function.args()) argument.removeAttrs(promises);
  // The inliner would take a function that only reads memory to need no copy of a `byval` argument.
  function.removeFnAttr(llvm::Attribute::Memory);

  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (llvm::isa<llvm::AssumeInst, llvm::LifetimeIntrinsic, llvm::NoAliasScopeDeclInst>(instruction)) {
      instruction.eraseFromParent();
      continue;
    }
    instruction.dropPoisonGeneratingAnnotations();
    instruction.dropUBImplyingAttrsAndMetadata({llvm::LLVMContext::MD_loop});
  }
}

/// Setting a bit-field keeps its neighbours as they are, unwritten or not. Only for that does Clang mask and
/// merge through one pointer value.
void untag_bit_field_update(llvm::Instruction& store) {
  using namespace llvm::PatternMatch;
  llvm::Instruction* old = nullptr;
  llvm::Instruction* kept = nullptr;
  llvm::Value* const value = store.getOperand(0);
  const auto load = m_CombineAnd(m_Instruction(old), m_Load(m_Specific(store.getOperand(1))));
  if (!match(value, m_Or(m_CombineAnd(m_Instruction(kept), m_And(load, m_ConstantInt())), m_Value()))) return;
  for (llvm::Instruction* part : {old, kept, llvm::cast<llvm::Instruction>(value), &store})
    set_tag(*part, Tag::source, false);
}

/// The inliner would fold such a division to poison.
void hide_zero_divisor(llvm::Instruction& division) {
  auto* const divisor = llvm::dyn_cast<llvm::Constant>(division.getOperand(1));
  if (divisor == nullptr || (llvm::isa<llvm::ConstantInt>(divisor) && !divisor->isNullValue())) return;
  llvm::IRBuilder<> builder(&division);
  division.setOperand(
      1, call_intrinsic(builder, Intrinsic::read, divisor->getType(), {divisor, builder.getInt32(0)}));
}

}  // namespace

void mark_source(llvm::Function& function, KernelInfo& info) {
  drop_promises(function);
  const Declarations declarations = take_declarations(function, info.debuggable);
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::BinaryOperator, llvm::CastInst>(instruction))
      set_tag(instruction, Tag::source);
    if (llvm::isa<llvm::StoreInst>(instruction)) untag_bit_field_update(instruction);
    if (instruction.isIntDivRem()) hide_zero_divisor(instruction);
  }
  start_lives(function, declarations, info);
}

}  // namespace gridsan
