#include "passes/object_tracer.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Operator.h>

#include "abi/operand_types.hpp"
#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"

namespace gridsan {
namespace {

std::uint32_t granule_of(std::uint64_t size, std::uint64_t alignment) {
  return llvm::MinAlign(llvm::MinAlign(size, alignment), max_granule);
}

}  // namespace

llvm::SmallVector<PointerUse, 2> pointer_uses(llvm::Instruction& instruction) {
  if (llvm::Value* const pointer = llvm::getLoadStorePointerOperand(&instruction)) {
    const bool writes = llvm::isa<llvm::StoreInst>(instruction);
    const ValueShape shape = shape_of(llvm::getLoadStoreType(&instruction), instruction.getDataLayout());
    return {{pointer, !writes, writes,
             granule_of(shape.bytes(), llvm::getLoadStoreAlignment(&instruction).value())}};
  }
  auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  switch (intrinsic_of(&instruction)) {
    case Intrinsic::atomic: {
      const auto op = constant_operand<GridsanOperator>(*call, 1);
      return {{call->getArgOperand(0), op != gridsan_op_store, op != gridsan_op_load,
               size_of(constant_operand<GridsanType>(*call, 2))}};
    }
    case Intrinsic::group_copy: {
      const std::uint32_t granule = granule_of(constant_operand(*call, 2), max_granule);
      return {{call->getArgOperand(0), false, true, granule}, {call->getArgOperand(1), true, false, granule}};
    }
    case Intrinsic::image_read: return {{.pointer = call->getArgOperand(0), .reads = true}};
    case Intrinsic::image_write: return {{.pointer = call->getArgOperand(0), .writes = true}};
    default: return {};
  }
}

std::optional<std::uint64_t> argument_offset(const llvm::Instruction& instruction, const KernelInfo& info) {
  const auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
  if (load == nullptr) return std::nullopt;
  const llvm::DataLayout& layout = load->getDataLayout();
  llvm::APInt offset(64, 0);
  const llvm::Value* const base =
      load->getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, true);
  if (intrinsic_of(base) != Intrinsic::object || constant_operand(*llvm::cast<llvm::CallInst>(base), 0) != 0)
    return std::nullopt;
  const std::uint64_t block = info.objects.front().size;
  if (offset.ugt(block) || layout.getTypeStoreSize(load->getType()) > block - offset.getZExtValue())
    return std::nullopt;
  return offset.getZExtValue();
}

llvm::Value* base_of(llvm::Value* pointer) {
  while (llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::FreezeInst>(pointer))
    pointer = llvm::cast<llvm::Instruction>(pointer)->getOperand(0);
  return pointer;
}

Provenance ObjectTracer::trace(llvm::Value* pointer) {
  llvm::Value* const base = base_of(pointer);
  const auto [entry, is_new] = known_.try_emplace(base);
  Provenance& result = entry->second;
  if (!is_new) return result;

  llvm::SetVector<llvm::Value*> sources;
  sources.insert(base);
  for (std::size_t next = 0; next < sources.size(); ++next) {
    llvm::Value* const source = sources[next];
    if (auto* const phi = llvm::dyn_cast<llvm::PHINode>(source)) {
      for (llvm::Value* incoming : phi->incoming_values()) sources.insert(base_of(incoming));
    } else if (auto* const choice = llvm::dyn_cast<llvm::SelectInst>(source)) {
      sources.insert(base_of(choice->getTrueValue()));
      sources.insert(base_of(choice->getFalseValue()));
    } else if (intrinsic_of(source) == Intrinsic::object) {
      const std::uint32_t index = constant_operand(*llvm::cast<llvm::CallInst>(source), 0);
      if (!llvm::is_contained(result.objects, index)) result.objects.push_back(index);
    } else if (llvm::isa<llvm::ConstantPointerNull>(source) || intrinsic_of(source) == Intrinsic::unwritten) {
      result.may_be_null = true;
    } else {
      result.may_be_unknown = true;
    }
  }

  const auto space_of = [&](std::uint32_t index) { return checked_as(info_.objects[index].space); };
  result.is_traced = !result.may_be_unknown && llvm::all_equal(llvm::map_range(result.objects, space_of));
  if (result.is_traced && !result.objects.empty()) result.space = space_of(result.objects.front());
  return result;
}

}  // namespace gridsan
