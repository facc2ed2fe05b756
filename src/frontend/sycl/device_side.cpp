#include <fmt/core.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "frontend/blob/blob.hpp"
#include "frontend/blob/source_files.hpp"
#include "frontend/sycl/marks.hpp"
#include "frontend/sycl/split.hpp"
#include "ir/bitcode.hpp"
#include "ir/expected.hpp"
#include "ir/walks.hpp"

namespace gridsan::sycl {
namespace {

bool is_root(const llvm::Function& function) {
  return !function.isDeclaration() &&
         (function.hasFnAttribute(mark::kernel) || function.hasFnAttribute(mark::external));
}

bool starts_a_throw(const llvm::Value& value) { return value.getName() == "__cxa_allocate_exception"; }

/// Nothing unwinds on a device. A library's `throw` ends at a call that the engine will name if it is
/// reached.
void remove_unwinding(llvm::Function& function) {
  for (llvm::BasicBlock& block : function) {
    if (auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(block.getTerminator()))
      llvm::changeToCall(invoke);
    const auto thrown = llvm::find_if(block, [](const llvm::Instruction& instruction) {
      const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      return call != nullptr && starts_a_throw(*call->getCalledOperand());
    });
    if (thrown != block.end()) llvm::changeToUnreachable(thrown->getNextNode());
  }
  llvm::EliminateUnreachableBlocks(function);
  function.setPersonalityFn(nullptr);
}

/// The constants, globals among them, that the roots can reach. It loads each function on the way, and makes
/// that the device's.
class Reach {
 public:
  explicit Reach(llvm::Module& module) {
    for (llvm::Function& function : module)
      if (is_root(function)) first_users_.insert({&function, {}});
    for (std::size_t next = 0; next < first_users_.size(); ++next) visit(*first_users_.begin()[next].first);
  }

  [[nodiscard]] bool has(llvm::Constant& constant) const { return first_users_.contains(&constant); }

  /// The innermost place on the way to `constant` whose file passes the test; null if there is none.
  [[nodiscard]] const llvm::DILocation* blame(llvm::Constant* constant,
                                              llvm::function_ref<bool(const llvm::DIScope&)> is_users) const {
    for (First user = first_users_.lookup(constant); user.holder != nullptr;
         user = first_users_.lookup(user.holder))
      if (user.place != nullptr && is_users(*user.place->getScope())) return user.place;
    return nullptr;
  }

 private:
  struct First {
    llvm::Constant* holder = nullptr;
    const llvm::DILocation* place = nullptr;
  };

  void visit(llvm::Constant& holder) {
    if (auto* const function = llvm::dyn_cast<llvm::Function>(&holder)) {
      if (function->isDeclaration()) return;
      checked(function->materialize());
      choose_side(*function, true);
      remove_unwinding(*function);
    }
    for_each_named(holder, [&](llvm::Constant& named, llvm::User& user) {
      // Each virtual table names some information on its type.
      if (named.getName().starts_with("_ZTI")) return;
      const auto* const instruction = llvm::dyn_cast<llvm::Instruction>(&user);
      first_users_.insert(
          {&named, {&holder, instruction != nullptr ? instruction->getDebugLoc().get() : nullptr}});
    });
  }

  llvm::MapVector<llvm::Constant*, First> first_users_;
};

/// Neither an alias nor a function in a group could be cut down to a declaration.
void detach_functions(llvm::Module& module) {
  for (llvm::GlobalAlias& alias : llvm::make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (llvm::GlobalObject& object : module.global_objects()) object.setComdat(nullptr);
}

void keep_only(const Reach& reach, llvm::Module& module) {
  for (llvm::Function& function : module)
    if (!reach.has(function) && !function.isDeclaration()) function.deleteBody();
  checked(module.materializeAll());
  std::vector<llvm::GlobalValue*> unused;
  for (llvm::GlobalValue& global : module.global_values())
    if (!reach.has(global)) unused.push_back(&global);
  for (llvm::GlobalValue* global : unused) {
    global->replaceAllUsesWith(llvm::Constant::getNullValue(global->getType()));
    global->eraseFromParent();
  }
  module.setModuleInlineAsm("");
}

/// Each source has its own copy of all but the functions that it offers to others.
void settle_linkage(llvm::Module& module) {
  for (llvm::GlobalObject& object : module.global_objects()) {
    if (object.isDeclaration()) continue;
    const auto* const function = llvm::dyn_cast<llvm::Function>(&object);
    const bool is_offered =
        function != nullptr && function->hasFnAttribute(mark::external) && !function->hasLocalLinkage();
    object.setLinkage(is_offered ? llvm::GlobalValue::WeakODRLinkage : llvm::GlobalValue::InternalLinkage);
  }
}

/// A unit lists every enumeration, variable and using-declaration of the standard library.
void trim_debug_information(llvm::Module& module) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*> described;
  for (const llvm::GlobalVariable& variable : module.globals()) variable.getDebugInfo(described);
  for (llvm::DICompileUnit* unit : module.debug_compile_units()) {
    unit->replaceEnumTypes(nullptr);
    unit->replaceRetainedTypes(nullptr);
    unit->replaceImportedEntities(nullptr);
    unit->replaceGlobalVariables(
        llvm::MDTuple::get(module.getContext(), llvm::to_vector_of<llvm::Metadata*>(described)));
  }
}

/// Empty if a kernel may use it.
std::string objection_to(const llvm::GlobalValue& global) {
  if (starts_a_throw(global)) return "a SYCL kernel cannot throw an exception";
  const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
  if (variable == nullptr || (variable->isConstant() && !variable->isDeclaration())) return {};
  if (global.getName().starts_with("_ZGV") || global.getName().starts_with("_ZTV")) return {};
  return fmt::format(
      "a SYCL kernel cannot use `{}`, a global or static variable of the host's\n"
      "make it constexpr, or copy it to a local variable that the kernel captures",
      llvm::demangle(global.getName()));
}

void add_errors(llvm::Module& module, const Reach& reach, DeviceSide& side) {
  const auto is_users = [&](const llvm::DIScope& scope) { return side.sources.contains(full_path(scope)); };
  for (llvm::GlobalValue& global : module.global_values()) {
    const std::string objection = objection_to(global);
    if (objection.empty()) continue;
    const llvm::DILocation* const place = reach.blame(&global, is_users);
    if (place == nullptr) continue;
    const bool is_direct = llvm::any_of(global.users(), [&](const llvm::User* user) {
      const auto* const instruction = llvm::dyn_cast<llvm::Instruction>(user);
      return instruction != nullptr && instruction->getDebugLoc().get() == place;
    });
    if (starts_a_throw(global) && !is_direct) continue;
    side.errors.push_back(fmt::format("{}:{}:{}: error: {}", place->getFilename().str(), place->getLine(),
                                      place->getColumn(), objection));
  }
}

}  // namespace

DeviceSide cut_device_side(std::string_view bitcode, const std::vector<std::string>& system_folders) {
  llvm::LLVMContext context;
  const auto module =
      checked(llvm::getLazyBitcodeModule(llvm::MemoryBufferRef(bitcode, "host code"), context));
  adopt_marks(*module);
  if (llvm::none_of(*module, is_root)) return {};
  detach_functions(*module);
  const Reach reach(*module);
  keep_only(reach, *module);
  settle_linkage(*module);
  trim_debug_information(*module);

  DeviceSide side{.has_external_functions = llvm::any_of(
                      *module, [](const llvm::Function& function) { return function.hasWeakODRLinkage(); }),
                  .sources = read_sources(*module, system_folders)};
  add_errors(*module, reach, side);
  side.blob = write_blob({.bitcode = bitcode_of(*module), .sources = side.sources});
  return side;
}

}  // namespace gridsan::sycl
