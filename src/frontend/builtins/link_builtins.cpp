#include "frontend/builtins/link_builtins.hpp"

#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <algorithm>
#include <set>
#include <span>

#include "frontend/builtins/builtin_archive.hpp"
#include "frontend/builtins/embedded.hpp"

namespace gridsan {
namespace {

const ArchiveEntry* find_family(std::string_view family) {
  const auto* count = reinterpret_cast<const std::uint64_t*>(embedded::builtin_archive().data());
  const std::span entries(reinterpret_cast<const ArchiveEntry*>(count + 1), *count);
  const auto name_of = [](const ArchiveEntry& entry) { return std::string_view(entry.family.data()); };
  const auto found = std::ranges::lower_bound(entries, family, {}, name_of);
  return found != entries.end() && name_of(*found) == family ? &*found : nullptr;
}

/// The families of the declarations that are not yet in `tried`, which gains them.
std::set<const ArchiveEntry*> wanted_families(const llvm::Module& module, llvm::StringSet<>& tried) {
  std::set<const ArchiveEntry*> families;
  for (const llvm::Function& function : module) {
    if (!function.isDeclaration() || !tried.insert(function.getName()).second) continue;
    if (const ArchiveEntry* family = find_family(family_of(function.getName()))) families.insert(family);
  }
  return families;
}

}  // namespace

bool has_builtin(std::string_view name) { return find_family(name) != nullptr; }

void link_builtins(llvm::Module& module) {
  llvm::Linker linker(module);
  llvm::StringSet<> tried;
  for (auto wanted = wanted_families(module, tried); !wanted.empty();
       wanted = wanted_families(module, tried)) {
    for (const ArchiveEntry* family : wanted) {
      const llvm::MemoryBufferRef bitcode(embedded::builtin_archive().substr(family->offset, family->size),
                                          family->family.data());
      linker.linkInModule(llvm::cantFail(llvm::getLazyBitcodeModule(bitcode, module.getContext())),
                          llvm::Linker::LinkOnlyNeeded);
    }
  }
}

}  // namespace gridsan
