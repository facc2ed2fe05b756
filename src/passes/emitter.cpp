#include "passes/emitter.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include "ir/sites.hpp"

namespace gridsan {
namespace {

llvm::FunctionType* engine_type(llvm::IRBuilderBase& builder) {
  return llvm::FunctionType::get(builder.getVoidTy(),
                                 {builder.getPtrTy(), builder.getInt32Ty(), builder.getInt32Ty(),
                                  builder.getInt64Ty(), builder.getInt64Ty()},
                                 false);
}

}  // namespace

Emitter::Emitter(llvm::Function& step, KernelInfo& info, const Variant& variant)
    : IRBuilder(step.getContext()), step_(step), info_(info), variant_(variant) {
  step.getEntryBlock().splitBasicBlock(step.getEntryBlock().begin());
}

SiteId Emitter::add_site(Site site) {
  return gridsan::add_site(info_, getCurrentDebugLocation(), std::move(site));
}

llvm::Value* Emitter::fixed(llvm::Type* type, llvm::Value* base, std::size_t offset) {
  const auto load = [&]() -> llvm::Value* {
    llvm::LoadInst* const value = CreateAlignedLoad(type, at(base, offset), llvm::Align(1));
    value->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(getContext(), {}));
    return value;
  };
  const auto* const source = llvm::dyn_cast<llvm::Instruction>(base);
  if (source != nullptr && !source->getParent()->isEntryBlock()) return load();
  llvm::Value*& value = fixed_[{type, base, offset}];
  if (value == nullptr) value = in_prologue(load);
  return value;
}

llvm::Value* Emitter::own_entry(std::size_t array_offset, std::size_t entry_bytes) {
  return CreatePtrAdd(fixed_state(getPtrTy(), array_offset),
                      CreateMul(as_word(thread()), getInt64(entry_bytes)));
}

llvm::Value* Emitter::frame_offset() {
  return CreateMul(as_word(thread()), fixed_state(getInt64Ty(), offsetof(GroupState, frame_stride)));
}

llvm::Value* Emitter::view(std::size_t index) {
  return fixed(getPtrTy(), fixed_state(getPtrTy(), offsetof(GroupState, views)), index * sizeof(void*));
}

void Emitter::call_engine(llvm::Value* site, llvm::Value* a, llvm::Value* b) {
  CreateCall(engine_type(*this), fixed_state(getPtrTy(), offsetof(GroupState, call)),
             {step_.getArg(0), site, thread(), as_word(a), as_word(b)})
      ->setDoesNotThrow();
}

void Emitter::call_engine_coldly(SiteId site, llvm::Value* a, llvm::Value* b) {
  CreateCall(&cold_gate(), {step_.getArg(0), getInt32(site), thread(), as_word(a), as_word(b)})
      ->setCallingConv(llvm::CallingConv::PreserveAll);
}

void Emitter::call_engine_if(llvm::Value* rare_condition, SiteId site, llvm::Value* a) {
  llvm::BasicBlock* const rest = open_block();
  llvm::BasicBlock* const call = new_block();
  CreateCondBr(rare_condition, call, rest, llvm::MDBuilder(getContext()).createUnlikelyBranchWeights());
  SetInsertPoint(call);
  call_engine_coldly(site, a);
  close_block(rest);
}

llvm::BasicBlock* Emitter::open_block() {
  llvm::BasicBlock* const first = GetInsertBlock();
  llvm::BasicBlock* const rest = first->splitBasicBlock(GetInsertPoint());
  first->getTerminator()->eraseFromParent();
  SetInsertPoint(first);
  return rest;
}

void Emitter::require(llvm::Value* condition, llvm::BasicBlock* otherwise) {
  llvm::BasicBlock* const next = new_block();
  CreateCondBr(condition, next, otherwise, llvm::MDBuilder(getContext()).createLikelyBranchWeights());
  SetInsertPoint(next);
}

void Emitter::close_block(llvm::BasicBlock* rest) {
  const llvm::DebugLoc location = getCurrentDebugLocation();
  CreateBr(rest);
  SetInsertPoint(rest->getFirstNonPHIIt());
  SetCurrentDebugLocation(location);
}

llvm::Value* Emitter::spread(llvm::Value* scalar, llvm::Type* like) {
  const auto* const vector = llvm::dyn_cast<llvm::FixedVectorType>(like);
  return vector != nullptr ? CreateVectorSplat(vector->getNumElements(), scalar) : scalar;
}

llvm::Value* Emitter::bits_of(llvm::Value* value) {
  return CreateBitOrPointerCast(value, bits_type(value->getType()));
}

llvm::Type* Emitter::bits_type(llvm::Type* type) const {
  return type->getWithNewType(
      llvm::IntegerType::get(getContext(), layout().getTypeSizeInBits(type->getScalarType())));
}

llvm::Value* Emitter::as_word(llvm::Value* value) {
  return value == nullptr ? getInt64(0) : CreateZExtOrTrunc(bits_of(value), getInt64Ty());
}

/// The gate is compiled for the same processor as the kernel, so it knows which registers there are to save.
llvm::Function& Emitter::cold_gate() {
  if (cold_gate_ != nullptr) return *cold_gate_;
  cold_gate_ = llvm::Function::Create(engine_type(*this), llvm::GlobalValue::InternalLinkage, "gridsan.gate",
                                      step_.getParent());
  cold_gate_->setCallingConv(llvm::CallingConv::PreserveAll);
  for (const auto attribute : {llvm::Attribute::Cold, llvm::Attribute::NoInline, llvm::Attribute::NoUnwind})
    cold_gate_->addFnAttr(attribute);
  llvm::IRBuilder<> body(llvm::BasicBlock::Create(getContext(), "", cold_gate_));
  static_assert(offsetof(GroupState, call) == 0);
  body.CreateCall(engine_type(body), body.CreateLoad(getPtrTy(), cold_gate_->getArg(0)),
                  llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(cold_gate_->args())));
  body.CreateRetVoid();
  return *cold_gate_;
}

}  // namespace gridsan
