#include "frontend/cuda/settle_names.hpp"

#include <llvm/IR/Module.h>

namespace gridsan::cuda {
namespace {

/// In relocatable code, Clang adds a suffix to the static kernels and variables that the host uses. It can
/// leave earlier uses on a declaration without the suffix.
std::optional<std::string> without_suffix(llvm::GlobalValue& symbol) {
  for (const char* suffix : {"__static__", "__intern__"}) {
    const auto [plain, unique] = symbol.getName().rsplit(suffix);
    if (unique.empty()) continue;
    llvm::GlobalValue* const stale = symbol.getParent()->getNamedValue(plain);
    if (stale != nullptr && stale->isDeclaration()) stale->replaceAllUsesWith(&symbol);
    return plain.str();
  }
  return std::nullopt;
}

/// Two strong definitions are no error, since nvcc takes them in files that are built without -rdc.
bool must_stay_apart(const llvm::GlobalValue& symbol, const llvm::GlobalValue& other) {
  return symbol.hasLocalLinkage() || other.hasLocalLinkage() ||
         (symbol.isStrongDefinitionForLinker() && other.isStrongDefinitionForLinker());
}

}  // namespace

Renamings settle_names(llvm::Module& unit, std::size_t number, const llvm::Module& program) {
  Renamings renamings;
  for (llvm::GlobalValue& symbol : unit.global_values()) {
    if (symbol.isDeclaration() || symbol.hasPrivateLinkage() || symbol.hasAppendingLinkage()) continue;
    const std::optional<std::string> plain = without_suffix(symbol);
    const std::string registered = plain.value_or(symbol.getName().str());
    const llvm::GlobalValue* const other = program.getNamedValue(symbol.getName());
    if (other != nullptr && must_stay_apart(symbol, *other)) {
      symbol.setName(symbol.getName() + "." + llvm::Twine(number));
      if (auto* object = llvm::dyn_cast<llvm::GlobalObject>(&symbol)) object->setComdat(nullptr);
    }
    if (symbol.getName() != registered) renamings.emplace(registered, symbol.getName());
  }
  return renamings;
}

}  // namespace gridsan::cuda
