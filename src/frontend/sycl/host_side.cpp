#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "frontend/sycl/define_builtins.hpp"
#include "frontend/sycl/marks.hpp"
#include "frontend/sycl/split.hpp"
#include "ir/bitcode.hpp"
#include "ir/expected.hpp"

namespace gridsan::sycl {
namespace {

// In the SYCL library.
constexpr llvm::StringLiteral offer_functions = "__gridsan_sycl_offer_functions";
constexpr llvm::StringLiteral refuse_on_host = "__gridsan_sycl_refuse_on_host";
constexpr llvm::StringLiteral note_access = "__gridsan_sycl_access";
constexpr llvm::StringLiteral allow_end = "__gridsan_sycl_allow_end";

void call_library(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments) {
  const auto types = llvm::map_to_vector(arguments, [](llvm::Value* each) { return each->getType(); });
  auto* const type = llvm::FunctionType::get(builder.getVoidTy(), types, false);
  builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type), arguments);
}

llvm::GlobalVariable* add_constant(llvm::Module& module, llvm::Constant* value) {
  return new llvm::GlobalVariable(module, value->getType(), true, llvm::GlobalValue::PrivateLinkage, value);
}

llvm::GlobalVariable* add_text(llvm::Module& module, llvm::StringRef text) {
  return add_constant(module, llvm::ConstantDataArray::getString(module.getContext(), text));
}

void embed(const DeviceSide& device, llvm::Module& module) {
  llvm::GlobalVariable* const blob = add_text(module, device.blob);
  for (llvm::Function& function : module) {
    if (!function.hasFnAttribute(mark::kernel)) continue;
    function.replaceAllUsesWith(
        add_constant(module, llvm::ConstantStruct::getAnon({blob, add_text(module, function.getName())})));
  }
  if (!device.has_external_functions) return;
  llvm::IRBuilder<> builder(module.getContext());
  auto* const start = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                             llvm::GlobalValue::InternalLinkage, "gridsan.offer", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", start));
  call_library(builder, offer_functions, blob);
  builder.CreateRetVoid();
  constexpr int before_the_programs_constructors = 101;
  llvm::appendToGlobalCtors(module, start, before_the_programs_constructors);
}

bool is_accessed(const llvm::Value& address) {
  return llvm::any_of(address.users(), [&](const llvm::User* user) {
    return llvm::getLoadStorePointerOperand(user) == &address || llvm::isa<llvm::MemIntrinsic>(user) ||
           (llvm::isa<llvm::GetElementPtrInst>(user) && is_accessed(*user));
  });
}

/// `&accessor[size]` is how programs name the end, so there an index may equal the range.
void allow_end_addresses(llvm::Function& subscript) {
  for (llvm::User* user : subscript.users()) {
    auto* const call = llvm::dyn_cast<llvm::CallInst>(user);
    if (call == nullptr || !call->getType()->isPointerTy() || is_accessed(*call)) continue;
    llvm::IRBuilder<> builder(call);
    call_library(builder, allow_end, builder.getInt32(1));
    builder.SetInsertPoint(call->getNextNode());
    call_library(builder, allow_end, builder.getInt32(0));
  }
}

/// Most accesses of code that nothing has optimised are to variables that no pointer leads to.
bool may_be_shared(const llvm::Value& address) {
  if (const auto* const global = llvm::dyn_cast<llvm::GlobalVariable>(&address)) return !global->isConstant();
  return !llvm::isa<llvm::AllocaInst>(address) || llvm::any_of(address.users(), [&](const llvm::User* user) {
    return llvm::getLoadStorePointerOperand(user) != &address;
  });
}

/// Tells the library of each access that may be to a command's data. Pointers seldom are.
void note_accesses(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (instruction.isAtomic() || instruction.isVolatile()) continue;
    const auto note = [&](llvm::Value* address, llvm::Value* bytes, bool writes) {
      if (address->getType()->getPointerAddressSpace() != 0 || !may_be_shared(*address)) return;
      llvm::IRBuilder<> builder(&instruction);
      call_library(
          builder, note_access,
          {address, builder.CreateZExt(bytes, builder.getInt64Ty()), builder.getInt32(writes ? 1 : 0)});
    };
    if (auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(&instruction))
      note(copy->getRawSource(), copy->getLength(), false);
    if (auto* const bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
      note(bulk->getRawDest(), bulk->getLength(), true);
    llvm::Value* const address = llvm::getLoadStorePointerOperand(&instruction);
    if (address == nullptr || llvm::getLoadStoreType(&instruction)->isPointerTy()) continue;
    const std::uint64_t bytes =
        function.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&instruction));
    note(address, llvm::ConstantInt::get(llvm::Type::getInt64Ty(function.getContext()), bytes),
         llvm::isa<llvm::StoreInst>(instruction));
  }
}

/// A function may be meant for kernels alone, and still be part of the host's code. The library has only the
/// intrinsics that need no work-item.
void settle_intrinsics(llvm::Module& module) {
  for (const std::string name : {"atomic", "fence"})
    if (llvm::Function* const function = module.getFunction("__gridsan_" + name))
      function->setName("__gridsan_sycl_" + name);
  for (llvm::Function* function : llvm::to_vector(llvm::make_pointer_range(module))) {
    const llvm::StringRef name = function->getName();
    if (!function->isDeclaration() || !name.starts_with("__gridsan_") || name.starts_with("__gridsan_sycl_"))
      continue;
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", function));
    call_library(builder, refuse_on_host, {});
    builder.CreateUnreachable();
    function->setLinkage(llvm::GlobalValue::InternalLinkage);
    function->setSubprogram(nullptr);
  }
}

/// Clang's back end would compile the kernels again, though nothing calls them.
void drop_unused(llvm::Module& module) {
  llvm::ModuleAnalysisManager analyses;
  llvm::GlobalDCEPass().run(module, analyses);
}

}  // namespace

std::string finish_host_side(std::string_view bitcode, const DeviceSide& device, bool keeps_variables) {
  std::string log;
  llvm::LLVMContext context;
  log_diagnostics(context, log);
  const auto module = checked(llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, "host code"), context));
  adopt_marks(*module);
  if (!device.blob.empty()) embed(device, *module);
  for (llvm::Function& function : *module) choose_side(function, false);
  drop_unused(*module);
  for (llvm::Function& function : *module) {
    if (function.hasFnAttribute(mark::subscript)) allow_end_addresses(function);
    if (!function.isDeclaration() && function.getSubprogram() != nullptr &&
        !is_in_headers(*function.getSubprogram()))
      note_accesses(function);
  }
  if (!keeps_variables) llvm::stripNonLineTableDebugInfo(*module);
  define_builtins(*module, /*has_no_libm=*/false);
  settle_intrinsics(*module);
  return bitcode_of(*module);
}

}  // namespace gridsan::sycl
