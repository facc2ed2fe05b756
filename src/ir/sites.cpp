#include "ir/sites.hpp"

#include <llvm/IR/DataLayout.h>
#include <llvm/Transforms/Utils/Local.h>

#include <utility>

#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

SourcePosition position_of(const llvm::DILocation& location) {
  return {location.getFilename().str(), location.getLine(), location.getColumn()};
}

}  // namespace

SourcePosition position_of(const llvm::DIVariable& variable) {
  return {variable.getFilename().str(), variable.getLine(), 0};
}

SiteId add_site(KernelInfo& info, const llvm::DebugLoc& location, Site site) {
  const llvm::DILocation* innermost = nullptr;
  for (const llvm::DILocation* frame = location.get(); frame != nullptr; frame = frame->getInlinedAt()) {
    if (frame->getLine() == 0) continue;
    if (innermost == nullptr) innermost = frame;
    if (!info.user_files.contains(std::string_view(frame->getFilename()))) continue;
    if (site.position.line == 0)
      site.position = position_of(*frame);
    else
      site.callers.push_back(position_of(*frame));
  }
  // What a header does round a user's kernel is blamed on that. A library's kernel has no line of the user's.
  if (site.position.line == 0 && innermost != nullptr && !info.sites.empty() &&
      info.user_files.contains(info.sites.front().position.file))
    site.position = info.sites.front().position;
  if (site.position.line == 0 && innermost != nullptr) site.position = position_of(*innermost);
  info.sites.push_back(std::move(site));
  return info.sites.size() - 1;
}

ValueShape shape_of(llvm::Type* type, const llvm::DataLayout& layout) {
  llvm::Type* const lane = type->getScalarType();
  ValueShape shape{.lane_bytes = static_cast<std::uint32_t>(layout.getTypeStoreSize(lane))};
  if (lane->isFloatingPointTy()) shape.type = ValueShape::Class::floating;
  if (lane->isPointerTy()) shape.type = ValueShape::Class::pointer;
  if (const auto* const vector = llvm::dyn_cast<llvm::FixedVectorType>(type))
    shape.lanes = vector->getNumElements();
  return shape;
}

std::uint64_t element_bytes(llvm::Type* type, const llvm::DataLayout& layout) {
  while (type->isArrayTy()) type = type->getArrayElementType();
  return layout.getTypeAllocSize(type);
}

void halt_at(llvm::Instruction& instruction, KernelInfo& info, Site site) {
  llvm::IRBuilder<> builder(&instruction);
  const SiteId id = add_site(info, instruction.getDebugLoc(), std::move(site));
  call_intrinsic(builder, Intrinsic::halt, builder.getVoidTy(), builder.getInt32(id));
  llvm::changeToUnreachable(&instruction);
}

void refuse(llvm::Instruction& instruction, KernelInfo& info, std::string what) {
  halt_at(instruction, info, {.kind = SiteKind::unsupported, .name = std::move(what)});
}

}  // namespace gridsan
