#include "jit/listings.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <filesystem>

#include "cache/disk_cache.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

/// Empty if there is none.
fs::path folder_for(const fs::path& name, const std::string& text) {
  std::error_code ignored;
  try {
    if (fs::is_regular_file(name, ignored) && read_file(name) == text) return fs::current_path(ignored);
    const std::string entry = DiskCache({"listing", text}).reserve_file();
    if (entry.empty() || std::ranges::count(name, "..") != 0) return fs::current_path(ignored);
    fs::create_directories((entry / name).parent_path(), ignored);
    write_file(entry / name, text);
    return fs::absolute(entry, ignored);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

void provide_listings(llvm::Module& module, const KernelModule& program) {
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  llvm::SmallPtrSet<llvm::DIFile*, 8> files;
  for (const llvm::DICompileUnit* unit : finder.compile_units()) files.insert(unit->getFile());
  for (const llvm::DISubprogram* function : finder.subprograms()) files.insert(function->getFile());
  for (const llvm::DIScope* scope : finder.scopes()) files.insert(scope->getFile());
  files.erase(nullptr);

  for (llvm::DIFile* file : files) {
    const auto source = program.sources.find(file->getFilename().str());
    if (source == program.sources.end() || source->first.starts_with('/')) continue;
    constexpr unsigned directory = 1;
    file->replaceOperandWith(
        directory,
        llvm::MDString::get(module.getContext(), folder_for(source->first, source->second).string()));
  }
}

}  // namespace gridsan
