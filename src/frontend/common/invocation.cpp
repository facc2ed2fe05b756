#include "frontend/common/invocation.hpp"

#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <array>

#include "support/text_file.hpp"

namespace gridsan {
namespace {

constexpr std::array kernel_ir_arguments{
    "-triple", "nvptx64-unknown-unknown", "-U__NVPTX__", "-U__PTX__", "-U__CUDA_ARCH__",
    // At -O0 every function would be marked as not to be optimised or inlined.
    "-O1", "-U__OPTIMIZE__", "-disable-lifetime-markers", "-discard-value-names",
    // The IR must not assume that the program is correct.
    "-fno-finite-loops", "-fno-strict-return", "-relaxed-aliasing", "-fwrapv", "-fwrapv-pointer",
    "-fno-delete-null-pointer-checks", "-no-enable-noundef-analysis",
    // With the root as the directory, debug information names each file as it was opened.
    "-debug-info-kind=standalone", "-dwarf-version=5", "-fdebug-compilation-dir=/", "-nostdsysteminc",
    "-nobuiltininc", "-ferror-limit", "20"};

}  // namespace

std::shared_ptr<clang::CompilerInvocation> make_invocation(std::span<const char* const> arguments,
                                                           const MainFile& file, llvm::raw_ostream& log) {
  std::vector<const char*> words(kernel_ir_arguments.begin(), kernel_ir_arguments.end());
  words.insert(words.end(), arguments.begin(), arguments.end());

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

std::unique_ptr<llvm::MemoryBuffer> copy_text(std::string_view text, std::string_view name) {
  return llvm::MemoryBuffer::getMemBufferCopy(decode_text(text), name);
}

}  // namespace gridsan
