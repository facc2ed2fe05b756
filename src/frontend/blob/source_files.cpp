#include "frontend/blob/source_files.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>

#include <filesystem>

#include "frontend/blob/blob.hpp"
#include "frontend/common/kernel_flags.hpp"
#include "ir/expected.hpp"
#include "support/text_file.hpp"

namespace gridsan {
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

bool lies_in(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path rest = fs::relative(file, folder, error);
  return !rest.empty() && *rest.begin() != "..";
}

}  // namespace

std::string full_path(const llvm::DIScope& scope) {
  return (fs::path(scope.getDirectory().str()) / scope.getFilename().str()).lexically_normal();
}

std::map<std::string, std::string> read_sources(const llvm::Module& module,
                                                std::span<const std::string> system_folders) {
  std::map<std::string, std::string> sources;
  for (const llvm::DIFile* file : files_in(module)) {
    // Not yet normal, since a `..` may follow a symbolic link.
    const fs::path path = fs::path(file->getDirectory().str()) / file->getFilename().str();
    if (llvm::any_of(system_folders, [&](const std::string& folder) { return lies_in(path, folder); }))
      continue;
    // A #line directive can name anything.
    std::string& text = sources[full_path(*file)];
    if (std::error_code error; !fs::is_regular_file(path, error)) continue;
    if (const auto contents = llvm::MemoryBuffer::getFile(path.string()))
      text = decode_text((*contents)->getBuffer());
  }
  return sources;
}

std::unique_ptr<llvm::Module> load_blob(std::string_view blob, llvm::LLVMContext& context,
                                        std::map<std::string, std::string>& sources) {
  BlobContents contents = read_blob(blob);
  auto module = checked(llvm::parseBitcodeFile({contents.bitcode, "device code"}, context));
  // SYCL's code was made for the host, which lays out alike every type that a kernel may use.
  const llvm::Triple target(kernel_triple);
  module->setTargetTriple(target);
  module->setDataLayout(target.computeDataLayout());
  for (llvm::DIFile* file : files_in(*module))
    file->replaceOperandWith(0, llvm::MDString::get(context, full_path(*file)));
  sources.merge(contents.sources);
  return module;
}

}  // namespace gridsan
