// How Clang is set up when it runs in this process, whatever the language.
#pragma once

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <memory>
#include <span>
#include <string_view>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class DiagnosticConsumer;
class FrontendAction;
}  // namespace clang
namespace llvm::vfs {
class InMemoryFileSystem;
}

namespace gridsan {

struct MainFile {
  std::string_view name;
  std::string_view text;
  bool colour = false;  ///< For its diagnostics.
};

/// Adds to `arguments`, which are those of `clang -cc1` and name the language, all that makes Clang's output
/// kernel IR. Null if they are wrong, and then `log` says why.
std::shared_ptr<clang::CompilerInvocation> make_invocation(std::span<const char* const> arguments,
                                                           const MainFile& file, llvm::raw_ostream& log);

/// Gives the compiler the real files, and a printer that must outlive it. What is added to the result, which
/// the compiler owns, hides those files.
llvm::vfs::InMemoryFileSystem& equip(clang::CompilerInstance& compiler, clang::DiagnosticConsumer& printer);

/// If this succeeds, the caller executes the action and ends it. CompilerInstance::ExecuteAction would print
/// to standard error, and let Clang move deep recursion onto threads of its own, where a crash is not caught.
bool begin_action(clang::CompilerInstance& compiler, clang::FrontendAction& action);

/// As decode_text() gives it.
std::unique_ptr<llvm::MemoryBuffer> copy_text(std::string_view text, std::string_view name);

}  // namespace gridsan
