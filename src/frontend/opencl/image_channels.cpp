#include "frontend/opencl/image_channels.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

#include <optional>

#include "abi/parameters.hpp"
#include "frontend/builtins/builtin_archive.hpp"

namespace gridsan::opencl {
namespace {

std::optional<ScalarType> channel_type_of(const llvm::Function& callee) {
  llvm::StringRef name = family_of(callee.getName());
  if (!name.consume_front("read_image") && !name.consume_front("write_image")) return std::nullopt;
  if (name == "f") return ScalarType::f32;
  if (name == "h") return ScalarType::f16;
  if (name == "i") return ScalarType::i32;
  if (name == "ui") return ScalarType::u32;
  return std::nullopt;
}

/// An image can only be passed on, so its path leads through parameters and their stack slots alone.
ScalarType channel_type_of(const llvm::Argument& image) {
  llvm::SmallSetVector<const llvm::Value*, 16> holders;
  holders.insert(&image);
  ScalarType fallback = ScalarType::f32;  // Halves do only if nothing wants floats.
  for (std::size_t next = 0; next < holders.size(); ++next) {
    for (const llvm::Use& use : holders[next]->uses()) {
      if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(use.getUser())) {
        holders.insert(store->getPointerOperand());
      } else if (const auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser())) {
        const llvm::Function* callee = call->getCalledFunction();
        if (callee == nullptr || use.getOperandNo() >= callee->arg_size()) continue;
        const std::optional<ScalarType> type = channel_type_of(*callee);
        if (type && type != ScalarType::f16) return *type;
        if (type) fallback = *type;
        holders.insert(callee->getArg(use.getOperandNo()));
      } else {
        holders.insert(use.getUser());
      }
    }
  }
  return fallback;
}

}  // namespace

void infer_image_channels(const llvm::Function& code, KernelSignature& kernel) {
  for (auto [parameter, argument] : llvm::zip(kernel.parameters, code.args()))
    if (parameter.kind == ParameterKind::image) parameter.element = texel_of(channel_type_of(argument));
}

}  // namespace gridsan::opencl
