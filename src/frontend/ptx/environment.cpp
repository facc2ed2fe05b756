#include "frontend/ptx/environment.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Module.h>

#include <algorithm>

#include "frontend/ptx/refusal.hpp"
#include "ir/address_spaces.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan::ptx {
namespace {

constexpr unsigned warp_size = 32;
/// Cooperative groups keep a grid's barrier in the first, and the barriers of large tiles in the second.
constexpr unsigned grid_workspace_bytes = 8;
constexpr unsigned reserved_shared_bytes = 1024;

llvm::Module& module_of(llvm::IRBuilderBase& builder) { return *builder.GetInsertBlock()->getModule(); }

auto types_of(llvm::ArrayRef<llvm::Value*> values) {
  return llvm::map_to_vector(values, [](llvm::Value* value) { return value->getType(); });
}

/// The driver passes its address in two registers, the high half first.
llvm::Value* half_of_grid_workspace(llvm::IRBuilderBase& builder, bool is_high) {
  llvm::Value* const address = builder.CreatePtrToInt(
      reserved_memory(builder, "grid.workspace", address_space::global, grid_workspace_bytes),
      builder.getInt64Ty());
  return builder.CreateTrunc(is_high ? builder.CreateLShr(address, 32) : address, builder.getInt32Ty());
}

}  // namespace

llvm::Value* call_nvvm(llvm::IRBuilderBase& builder, const std::string& name,
                       llvm::ArrayRef<llvm::Value*> operands) {
  const llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID("llvm.nvvm." + name);
  if (id == llvm::Intrinsic::not_intrinsic || llvm::Intrinsic::isOverloaded(id) ||
      !llvm::equal(llvm::Intrinsic::getType(builder.getContext(), id)->params(), types_of(operands)))
    throw Refusal("there is no `" + name + "` with such operands");
  return builder.CreateCall(llvm::Intrinsic::getOrInsertDeclaration(&module_of(builder), id), operands);
}

llvm::Value* call_math(llvm::IRBuilderBase& builder, const std::string& name,
                       llvm::ArrayRef<llvm::Value*> operands) {
  auto* const type = llvm::FunctionType::get(operands.front()->getType(), types_of(operands), false);
  return builder.CreateCall(module_of(builder).getOrInsertFunction("__nv_" + name, type), operands);
}

llvm::Value* shared_address(llvm::IRBuilderBase& builder, llvm::Value* pointer) {
  return call_intrinsic(builder, Intrinsic::shared_address, builder.getInt32Ty(), pointer);
}

llvm::Value* shared_pointer(llvm::IRBuilderBase& builder, llvm::Value* address) {
  return call_intrinsic(builder, Intrinsic::shared_pointer, builder.getPtrTy(), address);
}

llvm::Value* reserved_memory(llvm::IRBuilderBase& builder, llvm::StringRef name, unsigned space,
                             unsigned bytes) {
  llvm::GlobalVariable* variable = module_of(builder).getNamedGlobal(name);
  if (variable == nullptr) {
    llvm::Type* const type = llvm::ArrayType::get(builder.getInt8Ty(), bytes);
    llvm::Constant* const contents =
        space == address_space::shared ? llvm::UndefValue::get(type) : llvm::Constant::getNullValue(type);
    variable =
        new llvm::GlobalVariable(module_of(builder), type, false, llvm::GlobalValue::LinkOnceODRLinkage,
                                 contents, name, nullptr, llvm::GlobalValue::NotThreadLocal, space);
    variable->setAlignment(llvm::Align(16));
  }
  return builder.CreateAddrSpaceCast(variable, builder.getPtrTy());
}

llvm::Value* special_register(llvm::IRBuilderBase& builder, const std::string& name) {
  if (name == "WARP_SZ") return builder.getInt32(warp_size);
  if (name == "%envreg1" || name == "%envreg2") return half_of_grid_workspace(builder, name == "%envreg1");
  if (name == "%reserved_smem_offset_1")
    return shared_address(
        builder, reserved_memory(builder, "reserved.shared", address_space::shared, reserved_shared_bytes));
  require(name.starts_with('%'), "an unknown register");
  std::string intrinsic = name.substr(1);
  if (intrinsic.starts_with("lanemask_")) std::ranges::replace(intrinsic, '_', '.');
  return call_nvvm(builder, "read.ptx.sreg." + intrinsic);
}

}  // namespace gridsan::ptx
