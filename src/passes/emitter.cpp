#include "passes/emitter.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include "ir/intrinsics.hpp"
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

Emitter::Emitter(llvm::Function& step, KernelInfo& info, const Variant& variant, Code code)
    : IRBuilder(step.getContext()), step_(step), info_(info), variant_(variant), code_(code) {
  step.getEntryBlock().splitBasicBlock(step.getEntryBlock().begin());
}

llvm::Value* Emitter::is_wide() {
  if (is_wide_ == nullptr)
    is_wide_ = in_prologue([&] { return call_intrinsic(*this, Intrinsic::is_wide, getInt1Ty()); });
  return is_wide_;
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
  call_coldly(offsetof(GroupState, call), getVoidTy(),
              {step_.getArg(0), getInt32(site), thread(), as_word(a), as_word(b)});
}

void Emitter::ask_unless(llvm::Value* usual, Favour favour, llvm::BasicBlock* refused, llvm::Value* view,
                         llvm::Value* chunk) {
  llvm::BasicBlock* const ask = new_block();
  require(usual, ask);
  llvm::BasicBlock* const next = GetInsertBlock();
  SetInsertPoint(ask);
  llvm::Value* const granted =
      call_coldly(offsetof(GroupState, ask), getInt1Ty(),
                  {step_.getArg(0), getInt32(static_cast<unsigned>(favour)), as_word(view), as_word(chunk)});
  CreateCondBr(granted, next, refused);
  SetInsertPoint(next);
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

void Emitter::only_if(llvm::Value* condition, llvm::function_ref<void()> emit) {
  llvm::BasicBlock* const then = new_block();
  llvm::BasicBlock* const next = new_block();
  CreateCondBr(condition, then, next);
  SetInsertPoint(then);
  emit();
  CreateBr(next);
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

llvm::Value* Emitter::repeat_lanes(llvm::Value* narrow, llvm::Type* like) {
  const unsigned lanes = llvm::cast<llvm::FixedVectorType>(narrow->getType())->getNumElements();
  const unsigned times = llvm::cast<llvm::FixedVectorType>(like)->getNumElements() / lanes;
  return times == 1 ? narrow : CreateShuffleVector(narrow, llvm::createReplicatedMask(times, lanes));
}

llvm::Constant* Emitter::lane_steps(llvm::Type* integer, std::int64_t stride) {
  llvm::SmallVector<llvm::Constant*, wide_lanes> steps;
  for (unsigned lane = 0; lane < wide_lanes; ++lane)
    steps.push_back(llvm::ConstantInt::getSigned(integer, lane * stride));
  return llvm::ConstantVector::get(steps);
}

llvm::StoreInst* Emitter::store_where(llvm::Value* active, llvm::Value* value, llvm::Value* address,
                                      llvm::Align alignment) {
  llvm::Type* const type = value->getType();
  if (active != nullptr)
    value = CreateSelect(repeat_lanes(active, type), value, CreateAlignedLoad(type, address, alignment));
  return CreateAlignedStore(value, address, alignment);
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
llvm::CallInst* Emitter::call_coldly(std::size_t field, llvm::Type* result,
                                     llvm::ArrayRef<llvm::Value*> arguments) {
  auto* const type = llvm::FunctionType::get(
      result, llvm::map_to_vector(arguments, [](llvm::Value* each) { return each->getType(); }), false);
  const std::string name = "gridsan.gate." + std::to_string(field);
  llvm::Function* gate = step_.getParent()->getFunction(name);
  if (gate == nullptr) {
    gate = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, name, step_.getParent());
    gate->setCallingConv(llvm::CallingConv::PreserveAll);
    for (const auto attribute : {llvm::Attribute::Cold, llvm::Attribute::NoInline, llvm::Attribute::NoUnwind})
      gate->addFnAttr(attribute);
    llvm::IRBuilder<> body(llvm::BasicBlock::Create(getContext(), "", gate));
    llvm::Value* const answer = body.CreateCall(
        type, body.CreateLoad(getPtrTy(), body.CreatePtrAdd(gate->getArg(0), getInt64(field))),
        llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(gate->args())));
    body.CreateRet(result->isVoidTy() ? nullptr : answer);
  }
  llvm::CallInst* const call = CreateCall(gate, arguments);
  call->setCallingConv(llvm::CallingConv::PreserveAll);
  return call;
}

}  // namespace gridsan
