#include "frontend/common/invocation.hpp"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <array>

#include "frontend/common/kernel_flags.hpp"
#include "frontend/common/source_file_system.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

constexpr std::array fixed_arguments{
    "-triple", kernel_triple, "-U__NVPTX__", "-U__PTX__", "-U__CUDA_ARCH__", kernel_optimisation,
    "-discard-value-names",
    // With the root as the directory, debug information names each file as it was opened.
    "-debug-info-kind=standalone", "-dwarf-version=5", "-fdebug-compilation-dir=/", "-nostdsysteminc",
    "-nobuiltininc", "-ferror-limit", "20"};

}  // namespace

std::shared_ptr<clang::CompilerInvocation> make_invocation(std::span<const char* const> arguments,
                                                           const MainFile& file, llvm::raw_ostream& log) {
  std::vector<const char*> words(fixed_arguments.begin(), fixed_arguments.end());
  llvm::append_range(words, kernel_flags);
  llvm::append_range(words, arguments);

  clang::DiagnosticOptions options;
  clang::TextDiagnosticPrinter printer(log, options);
  clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), options, &printer, false);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  if (!clang::CompilerInvocation::CreateFromArgs(*invocation, words, diagnostics)) return nullptr;

  // To Clang, "-" is standard input.
  const llvm::StringRef name = file.name.empty() || file.name == "-" ? "<source>" : file.name;
  clang::FrontendOptions& frontend = invocation->getFrontendOpts();
  frontend.Inputs = {clang::FrontendInputFile(name, frontend.DashX)};
  invocation->getPreprocessorOpts().addRemappedFile(name, copy_text(file.text, name).release());
  invocation->getCodeGenOpts().MainFileName = llvm::sys::path::filename(name);
  invocation->getDiagnosticOpts().ShowColors = file.colour;
  return invocation;
}

llvm::vfs::InMemoryFileSystem& equip(clang::CompilerInstance& compiler, clang::DiagnosticConsumer& printer) {
  const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(source_file_system());
  const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  files->pushOverlay(memory);
  compiler.setVirtualFileSystem(files);
  compiler.createDiagnostics(&printer, /*ShouldOwnClient=*/false);
  return *memory;
}

bool begin_action(clang::CompilerInstance& compiler, clang::FrontendAction& action) {
  return compiler.createTarget() && action.BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs[0]);
}

std::unique_ptr<llvm::MemoryBuffer> copy_text(std::string_view text, std::string_view name) {
  return llvm::MemoryBuffer::getMemBufferCopy(decode_text(text), name);
}

}  // namespace gridsan
