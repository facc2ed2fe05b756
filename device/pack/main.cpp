// pack_builtins ARCHIVE LIBCLC MODULE...: a step of the build, which writes the archive of builtins.
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <map>
#include <vector>

#include "extract.hpp"
#include "frontend/builtins/builtin_archive.hpp"
#include "library.hpp"

namespace gridsan {
namespace {

using Families = std::map<std::string_view, std::vector<const llvm::Function*>>;

std::unique_ptr<llvm::Module> load(const char* path, llvm::LLVMContext& context) {
  const llvm::ExitOnError check(std::string(path) + ": ");
  const auto file = check(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
  return check(llvm::parseBitcodeFile(*file, context));
}

void link_into(llvm::Module& target, std::unique_ptr<llvm::Module> source) {
  if (llvm::Linker::linkModules(target, std::move(source)))
    llvm::reportFatalUsageError("cannot link the builtins");
}

Families families_in(const llvm::Module& library) {
  Families families;
  for (const llvm::Function& function : library)
    if (!function.isDeclaration() && !function.hasLocalLinkage())
      families[family_of(function.getName())].push_back(&function);
  return families;
}

void write_archive(const Families& families, llvm::raw_ostream& out) {
  const std::uint64_t count = families.size();
  const std::size_t start = sizeof count + (count * sizeof(ArchiveEntry));
  std::vector<ArchiveEntry> entries;
  std::string modules;
  llvm::raw_string_ostream stream(modules);
  for (const auto& [name, functions] : families) {
    ArchiveEntry entry{.offset = static_cast<std::uint32_t>(start + modules.size())};
    const auto module = extract(functions);
    if (name.size() >= entry.family.size() || llvm::verifyModule(*module, &llvm::errs()))
      llvm::reportFatalUsageError(llvm::Twine("cannot pack ") + name);
    llvm::WriteBitcodeToFile(*module, stream);
    llvm::copy(name, entry.family.begin());
    entry.size = static_cast<std::uint32_t>(start + modules.size() - entry.offset);
    entries.push_back(entry);
  }
  out.write(reinterpret_cast<const char*>(&count), sizeof count);
  out.write(reinterpret_cast<const char*>(entries.data()), count * sizeof(ArchiveEntry));
  out << modules;
}

void pack(const char* archive, const char* libclc, std::span<char*> modules) {
  llvm::LLVMContext context;
  auto ours = load(modules.front(), context);
  for (const char* path : modules.subspan(1)) link_into(*ours, load(path, context));
  const auto library = load(libclc, context);
  adopt_libclc(*library, *ours);
  link_into(*library, std::move(ours));
  finish_library(*library);
  llvm::ExitOnError()(llvm::writeToOutput(archive, [&](llvm::raw_ostream& out) {
    write_archive(families_in(*library), out);
    return llvm::Error::success();
  }));
}

}  // namespace
}  // namespace gridsan

int main(int count, char** words) {
  const std::span arguments(words, count);
  if (arguments.size() < 4) {
    llvm::errs() << "usage: pack_builtins ARCHIVE LIBCLC MODULE...\n";
    return 2;
  }
  gridsan::pack(arguments[1], arguments[2], arguments.subspan(3));
}
