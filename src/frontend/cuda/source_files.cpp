#include "frontend/cuda/source_files.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>

#include <filesystem>

#include "support/text_file.hpp"

namespace gridsan::cuda {
namespace {

namespace fs = std::filesystem;

llvm::SetVector<llvm::DIFile*> files_in(const llvm::Module& module) {
  llvm::SetVector<llvm::DIFile*> files;
  for (const llvm::Function& function : module) {
    if (const llvm::DISubprogram* description = function.getSubprogram())
      files.insert(description->getFile());
    for (const llvm::Instruction& instruction : llvm::instructions(function))
      if (const llvm::DILocation* place = instruction.getDebugLoc().get()) files.insert(place->getFile());
  }
  for (const llvm::DICompileUnit* unit : module.debug_compile_units())
    for (const llvm::DIGlobalVariableExpression* variable : unit->getGlobalVariables())
      files.insert(variable->getVariable()->getFile());
  files.remove(nullptr);
  return files;
}

fs::path full_path(const llvm::DIFile& file) {
  return fs::path(file.getDirectory().str()) / file.getFilename().str();
}

bool lies_in(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path rest = fs::relative(file, folder, error);
  return !rest.empty() && *rest.begin() != "..";
}

}  // namespace

std::map<std::string, std::string> read_sources(const llvm::Module& module,
                                                std::span<const std::string> system_folders) {
  std::map<std::string, std::string> sources;
  for (const llvm::DIFile* file : files_in(module)) {
    const fs::path path = full_path(*file);
    if (llvm::any_of(system_folders, [&](const std::string& folder) { return lies_in(path, folder); }))
      continue;
    // A #line directive can name anything.
    std::string& text = sources[path.lexically_normal()];
    if (std::error_code error; !fs::is_regular_file(path, error)) continue;
    if (const auto contents = llvm::MemoryBuffer::getFile(path.string()))
      text = decode_text((*contents)->getBuffer());
  }
  return sources;
}

void name_files_in_full(llvm::Module& module) {
  for (llvm::DIFile* file : files_in(module))
    file->replaceOperandWith(
        0, llvm::MDString::get(module.getContext(), full_path(*file).lexically_normal().string()));
}

}  // namespace gridsan::cuda
