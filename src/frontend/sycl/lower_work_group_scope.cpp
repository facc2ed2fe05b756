#include "frontend/sycl/lower_work_group_scope.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "abi/intrinsics.h"
#include "frontend/sycl/shared_variables.hpp"
#include "ir/intrinsics.hpp"
#include "ir/walks.hpp"

namespace gridsan::sycl {
namespace {

using Functions = llvm::SmallSetVector<llvm::Function*, 8>;
using Objects = llvm::SmallSetVector<const llvm::Value*, 8>;

/// Erases the calls of a marker, and gives the functions that held them.
Functions take_marked(llvm::Module& module, llvm::StringRef name) {
  Functions marked;
  llvm::Function* const marker = module.getFunction(name);
  if (marker == nullptr) return marked;
  for (llvm::User* user : llvm::make_early_inc_range(marker->users())) {
    auto* const call = llvm::cast<llvm::Instruction>(user);
    marked.insert(call->getFunction());
    call->eraseFromParent();
  }
  marker->eraseFromParent();
  return marked;
}

void refuse(llvm::CallBase& call, llvm::StringRef what) {
  llvm::IRBuilder<> builder(&call);
  call_intrinsic(builder, Intrinsic::unsupported, builder.getVoidTy(),
                 builder.CreateGlobalString((what + " in the scope of a work-group").str()));
}

/// `active` holds the functions that the call lies in.
void inline_call(llvm::CallBase& call, const Functions& item_scopes, Functions& active) {
  llvm::Function* const callee = call.getCalledFunction();
  if (call.isIndirectCall()) return refuse(call, "a call through a pointer");
  if (callee == nullptr || callee->isDeclaration() || is_pure(*callee) || item_scopes.contains(callee))
    return;
  if (!active.insert(callee)) return refuse(call, "recursion");
  llvm::InlineFunctionInfo result;
  if (!llvm::InlineFunction(call, result, false, nullptr, /*InsertLifetime=*/false).isSuccess())
    refuse(call, "this call");
  for (llvm::CallBase* brought : result.InlinedCallSites) inline_call(*brought, item_scopes, active);
  active.pop_back();
}

void inline_all_but(const Functions& item_scopes, llvm::Function& scope) {
  Functions active;
  active.insert(&scope);
  for (llvm::CallBase* call : all_in<llvm::CallBase>(scope)) inline_call(*call, item_scopes, active);
}

bool is_reference(const llvm::DIType& type) {
  return type.getTag() == llvm::dwarf::DW_TAG_reference_type ||
         type.getTag() == llvm::dwarf::DW_TAG_rvalue_reference_type;
}

/// Puts in registers the pointers that Clang has spilled, so that addresses can be traced to their objects.
/// A variable of the user's stays, as it may be unwritten.
void promote_spilled_pointers(llvm::Function& scope) {
  std::vector<llvm::AllocaInst*> spills = all_in<llvm::AllocaInst>(scope);
  std::erase_if(spills, [](const llvm::AllocaInst* local) {
    const llvm::DILocalVariable* const variable = variable_in(*local);
    const bool is_spill =
        variable == nullptr || variable->isParameter() || is_reference(*variable->getType());
    return !is_spill || !local->getAllocatedType()->isPointerTy() || !llvm::isAllocaPromotable(local);
  });
  llvm::DominatorTree tree(scope);
  llvm::PromoteMemToReg(spills, tree);
}

/// What a pointer may lead into: objects, and the loads of pointers that lead who knows where.
Objects bases_of(const llvm::Value* pointer) {
  llvm::SmallVector<const llvm::Value*> found;
  llvm::getUnderlyingObjects(pointer, found, nullptr, 0);
  Objects bases;
  for (const llvm::Value* base : found) {
    if (intrinsic_of(base) == Intrinsic::element)
      bases.insert_range(bases_of(llvm::cast<llvm::User>(base)->getOperand(0)));
    else
      bases.insert(base);
  }
  return bases;
}

/// The objects from which a chain of pointers may lead to where `value` points.
Objects roots_of(const llvm::Value* value) {
  Objects roots = bases_of(value);
  for (std::size_t next = 0; next < roots.size(); ++next) {
    if (const auto* const load = llvm::dyn_cast<llvm::LoadInst>(roots[next]))
      roots.insert_range(bases_of(load->getPointerOperand()));
    else if (const auto* const part = llvm::dyn_cast<llvm::ExtractValueInst>(roots[next]))
      roots.insert_range(bases_of(part->getAggregateOperand()));
  }
  return roots;
}

/// The objects that work-items can get to from their function objects. It errs towards too many.
Objects reached_by_items(llvm::Function& scope, const Functions& item_scopes) {
  Objects reached;
  llvm::DenseMap<const llvm::Value*, Objects> leads_to;
  const auto note_stored = [&](const llvm::Value* value, const llvm::Value* address) {
    for (const llvm::Value* holder : bases_of(address))
      (llvm::isa<llvm::AllocaInst>(holder) ? leads_to[holder] : reached).insert_range(roots_of(value));
  };
  for (llvm::Instruction& instruction : llvm::instructions(scope)) {
    if (const auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(&instruction)) {
      note_stored(copy->getRawSource(), copy->getRawDest());
    } else if (const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      const llvm::Type* const type = store->getValueOperand()->getType();
      if (type->isPointerTy() || type->isStructTy())
        note_stored(store->getValueOperand(), store->getPointerOperand());
    } else if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      if (!item_scopes.contains(call->getCalledFunction())) continue;
      for (const llvm::Value* argument : call->args()) reached.insert_range(roots_of(argument));
    }
  }
  for (std::size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(leads_to.lookup(reached[next]));
  return reached;
}

bool holds_private_memory(const llvm::DINode* node) {
  using namespace llvm::dwarf;
  if (const auto* const derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(node)) {
    return llvm::is_contained({DW_TAG_typedef, DW_TAG_member, DW_TAG_inheritance}, derived->getTag()) &&
           !derived->isStaticMember() && holds_private_memory(derived->getBaseType());
  }
  const auto* const whole = llvm::dyn_cast_or_null<llvm::DICompositeType>(node);
  return whole != nullptr &&
         (whole->getName().starts_with("private_memory<") || holds_private_memory(whole->getBaseType()) ||
          llvm::any_of(whole->getElements(), holds_private_memory));
}

/// Whether a variable of this type is left to each work-item: none can change it, or it is a lambda's
/// closure, whose pointers are then traced, or the program asks for that.
bool stays_private(const llvm::DIType& type) {
  const bool is_closure = type.getTag() == llvm::dwarf::DW_TAG_class_type && type.getName().empty();
  return type.getTag() == llvm::dwarf::DW_TAG_const_type || is_reference(type) || is_closure ||
         holds_private_memory(&type);
}

void share(llvm::AllocaInst& local, const llvm::DILocalVariable& variable) {
  llvm::GlobalVariable* const shared =
      add_shared(*local.getModule(), local.getAllocatedType(), variable.getName());
  shared->setAlignment(local.getAlign());
  name_after(*shared, variable);

  for (llvm::DbgVariableRecord* declaration : llvm::findDVRDeclares(&local)) declaration->eraseFromParent();
  for (llvm::User* user : llvm::make_early_inc_range(local.users()))
    if (auto* const marker = llvm::dyn_cast<llvm::LifetimeIntrinsic>(user)) marker->eraseFromParent();
  local.replaceAllUsesWith(llvm::ConstantExpr::getAddrSpaceCast(shared, local.getType()));
  local.eraseFromParent();
}

/// Whether `address` goes only to reads, and to instructions that have the metadata `harmless`.
bool is_only_read(const llvm::Value& address, llvm::StringRef harmless) {
  return llvm::all_of(address.uses(), [&](const llvm::Use& use) {
    const auto& user = *llvm::cast<llvm::Instruction>(use.getUser());
    if (llvm::isa<llvm::GetElementPtrInst>(user)) return is_only_read(user, harmless);
    if (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 0) return false;
    return llvm::isa<llvm::LoadInst, llvm::LifetimeIntrinsic>(user) || user.hasMetadata(harmless) ||
           (llvm::isa<llvm::MemTransferInst>(user) && use.getOperandNo() == 1);
  });
}

void dissolve_closures(llvm::Function& function) {
  constexpr int deepest_nesting = 6;
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  for (int round = 0; round < deepest_nesting; ++round)
    llvm::SROAPass(llvm::SROAOptions::PreserveCFG).run(function, analyses);
}

/// Drops from `locals` the small ones that work-items only read, such as a loop's counter, which are faster
/// in registers. It finds them in a copy of the scope, with the work-items' code inlined.
void drop_only_read(std::vector<llvm::AllocaInst*>& locals, llvm::Function& scope) {
  constexpr std::uint64_t most_bytes = 64;
  constexpr llvm::StringRef of_group = "gridsan.of_group";
  llvm::ValueToValueMapTy copies;
  llvm::Function& trial = *llvm::CloneFunction(&scope, copies);
  llvm::MDNode* const mark = llvm::MDNode::get(scope.getContext(), {});
  for (llvm::Instruction& instruction : llvm::instructions(trial))
    if (llvm::isa<llvm::StoreInst, llvm::MemIntrinsic>(instruction)) instruction.setMetadata(of_group, mark);
  llvm::IRBuilder<> builder(trial.getEntryBlock().getTerminator());
  for (llvm::AllocaInst* local : locals)
    call_intrinsic(builder, Intrinsic::pin, builder.getVoidTy(), {copies[local]})
        ->setMetadata(of_group, mark);
  inline_all_but({}, trial);
  dissolve_closures(trial);
  std::erase_if(locals, [&](llvm::AllocaInst* local) {
    return *local->getAllocationSize(scope.getDataLayout()) <= most_bytes &&
           is_only_read(*copies[local], of_group);
  });
  trial.eraseFromParent();
}

void share_variables(llvm::Function& scope, const Functions& item_scopes) {
  const Objects reached = reached_by_items(scope, item_scopes);
  std::vector<llvm::AllocaInst*> locals = all_in<llvm::AllocaInst>(scope);
  std::erase_if(locals, [&](const llvm::AllocaInst* local) {
    const llvm::DILocalVariable* const variable = variable_in(*local);
    return !reached.contains(local) || !local->isStaticAlloca() || variable == nullptr ||
           stays_private(*variable->getType());
  });
  drop_only_read(locals, scope);
  for (llvm::AllocaInst* local : locals) share(*local, *variable_in(*local));
}

/// Has the leader alone run `effect`, after all that the group has done so far and before all that it goes
/// on to do. If `address` is given, so does each work-item for which that is private memory.
void leave_to_leader(llvm::Instruction& effect, llvm::Value* address = nullptr) {
  llvm::IRBuilder<> builder(&effect);
  const auto barrier = [&] {
    call_intrinsic(builder, Intrinsic::barrier, builder.getVoidTy(),
                   {builder.getInt32(gridsan_team_group),
                    builder.getInt32(gridsan_fence_shared | gridsan_fence_global | gridsan_fence_image),
                    builder.getInt32(gridsan_scope_group)});
  };
  barrier();
  llvm::Value* takes_part = builder.CreateIsNull(
      call_intrinsic(builder, Intrinsic::query, builder.getInt64Ty(),
                     {builder.getInt32(gridsan_query_local_index), builder.getInt32(0)}));
  if (address != nullptr) {
    llvm::Value* const space = call_intrinsic(builder, Intrinsic::space, builder.getInt32Ty(), address);
    takes_part =
        builder.CreateOr(takes_part, builder.CreateICmpEQ(space, builder.getInt32(gridsan_space_thread)));
  }
  llvm::Instruction* const alone = llvm::SplitBlockAndInsertIfThen(takes_part, &effect, false);
  builder.SetInsertPoint(effect.getParent(), std::next(effect.getIterator()));
  effect.moveBefore(alone->getIterator());
  barrier();
  if (effect.use_empty()) return;

  llvm::GlobalVariable* const result = add_shared(*effect.getModule(), effect.getType(), "result");
  effect.replaceAllUsesWith(builder.CreateLoad(effect.getType(), result));
  builder.SetInsertPoint(alone);
  builder.CreateStore(&effect, result);
}

void confine_write(llvm::Instruction& write, llvm::Value* address) {
  if (llvm::all_of(bases_of(address), llvm::IsaPred<llvm::AllocaInst>)) return;
  // The kernel's own closure is the only argument, and it comes from the host.
  const bool may_be_private = !llvm::all_of(bases_of(address), llvm::IsaPred<llvm::GlobalVariable>) &&
                              !llvm::all_of(roots_of(address), llvm::IsaPred<llvm::Argument, llvm::LoadInst>);
  leave_to_leader(write, may_be_private ? address : nullptr);
}

bool has_other_effect(const llvm::Instruction& instruction) {
  using enum Intrinsic;
  return llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction) ||
         (llvm::isa<llvm::LoadInst>(instruction) && instruction.isAtomic()) ||
         llvm::is_contained({atomic, image_write, printf, allocate, free}, intrinsic_of(&instruction));
}

void confine_effects(llvm::Function& scope) {
  for (llvm::Instruction* instruction : all_in<llvm::Instruction>(scope)) {
    if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(instruction))
      confine_write(*store, store->getPointerOperand());
    else if (auto* const bulk = llvm::dyn_cast<llvm::MemIntrinsic>(instruction))
      confine_write(*bulk, bulk->getRawDest());
    else if (has_other_effect(*instruction))
      leave_to_leader(*instruction);
  }
}

}  // namespace

void lower_work_group_scope(llvm::Module& module) {
  const Functions item_scopes = take_marked(module, "__gridsan_work_item_scope");
  for (llvm::Function* scope : take_marked(module, "__gridsan_work_group_scope")) {
    inline_all_but(item_scopes, *scope);
    promote_spilled_pointers(*scope);
    share_variables(*scope, item_scopes);
    confine_effects(*scope);
  }
}

}  // namespace gridsan::sycl
