#include "passes/index_lanes.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <vector>

#include "ir/annotations.hpp"

namespace gridsan {
namespace {

/// The instruction that takes `index` from a vector of the lanes' own numbers, if that is where it is from.
llvm::ExtractElementInst* picking_of(llvm::Value* index) {
  auto* const widening = llvm::dyn_cast<llvm::SExtInst>(index);
  auto* const picking =
      widening != nullptr ? llvm::dyn_cast<llvm::ExtractElementInst>(widening->getOperand(0)) : nullptr;
  const auto* const numbers =
      picking != nullptr ? llvm::dyn_cast<llvm::ConstantDataVector>(picking->getVectorOperand()) : nullptr;
  if (numbers == nullptr) return nullptr;
  for (unsigned lane = 0; lane < numbers->getNumElements(); ++lane)
    if (numbers->getElementAsInteger(lane) != lane) return nullptr;
  return picking;
}

bool is_plain_access(const llvm::Use& address, const llvm::Type* type) {
  if (const auto* const load = llvm::dyn_cast<llvm::LoadInst>(address.getUser()))
    return load->isSimple() && load->getType() == type;
  const auto* const store = llvm::dyn_cast<llvm::StoreInst>(address.getUser());
  return store != nullptr && store->isSimple() && store->getValueOperand()->getType() == type &&
         address.getOperandNo() == llvm::StoreInst::getPointerOperandIndex();
}

bool is_lane_of_local(llvm::GetElementPtrInst& address) {
  if (address.getNumIndices() != 1 || picking_of(address.getOperand(1)) == nullptr) return false;
  const llvm::Type* const type = address.getSourceElementType();
  llvm::APInt offset(64, 0);
  const llvm::Value* const base = address.getPointerOperand()->stripAndAccumulateConstantOffsets(
      address.getDataLayout(), offset, /*AllowNonInbounds=*/true);
  return llvm::isa<llvm::AllocaInst>(base) && !address.use_empty() &&
         (type->isFloatingPointTy() || type->isIntegerTy()) &&
         llvm::all_of(address.uses(), [&](const llvm::Use& use) { return is_plain_access(use, type); });
}

void access_all_lanes(llvm::Instruction& access, llvm::Value* first, llvm::ExtractElementInst& picking) {
  llvm::IRBuilder<> builder(&access);
  auto* const type = llvm::VectorType::get(llvm::getLoadStoreType(&access),
                                           picking.getVectorOperandType()->getElementCount());
  const llvm::Align align = llvm::getLoadStoreAlignment(&access);
  llvm::LoadInst* const lanes = builder.CreateAlignedLoad(type, first, align);
  if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(&access)) {
    llvm::Value* const changed =
        builder.CreateInsertElement(lanes, store->getValueOperand(), picking.getIndexOperand());
    set_tag(*builder.CreateAlignedStore(changed, first, align), Tag::source);
  } else {
    set_tag(*lanes, Tag::source);
    access.replaceAllUsesWith(builder.CreateExtractElement(lanes, picking.getIndexOperand()));
  }
  access.eraseFromParent();
}

}  // namespace

bool index_lanes(llvm::Function& step) {
  std::vector<llvm::GetElementPtrInst*> addresses;
  for (llvm::Instruction& instruction : llvm::instructions(step))
    if (auto* const address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
        address != nullptr && is_lane_of_local(*address))
      addresses.push_back(address);

  for (llvm::GetElementPtrInst* address : addresses) {
    auto* const index = llvm::cast<llvm::Instruction>(address->getOperand(1));
    llvm::ExtractElementInst* const picking = picking_of(index);
    for (llvm::User* access : llvm::make_early_inc_range(address->users()))
      access_all_lanes(*llvm::cast<llvm::Instruction>(access), address->getPointerOperand(), *picking);
    address->eraseFromParent();
    if (index->use_empty()) index->eraseFromParent();
    if (picking->use_empty()) picking->eraseFromParent();
  }
  return !addresses.empty();
}

}  // namespace gridsan
