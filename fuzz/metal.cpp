// The rewriter from Metal to C++, on a bare preprocessor: Clang's parser is slow, and not ours to fuzz.
#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Basic/TargetOptions.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

#include "frontend/metal/rewrite.hpp"
#include "target.hpp"

namespace gridsan::fuzz {
namespace {

constexpr const char* triple = "nvptx64-unknown-unknown";

clang::LangOptions language() {
  clang::LangOptions options;
  std::vector<std::string> includes;
  clang::LangOptions::setLangDefaults(options, clang::Language::CXX, llvm::Triple(triple), includes,
                                      clang::LangStandard::lang_gnucxx17);
  options.DeclSpecKeyword = true;
  return options;
}

/// Wherever a failed parse might ask for one.
metal::Mends all_mends(std::string_view text, clang::SourceLocation start) {
  metal::Mends mends;
  for (const std::string_view opening : {"?", "(half", "bfloat", "static_cast"})
    for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1))
      mends.insert(start.getLocWithOffset(static_cast<int>(at)).getRawEncoding());
  return mends;
}

void try_rewriting(const std::string& text, bool is_mended) {
  clang::SourceManagerForFile file("fuzz.metal", text);
  clang::SourceManager& sources = file.get();
  clang::DiagnosticsEngine& diagnostics = sources.getDiagnostics();
  diagnostics.setClient(new clang::IgnoringDiagConsumer);
  static const clang::LangOptions options = language();
  static clang::TargetOptions target_options{.Triple = triple};
  static const llvm::IntrusiveRefCntPtr target(
      clang::TargetInfo::CreateTargetInfo(diagnostics, target_options));
  const clang::HeaderSearchOptions search_options;
  clang::HeaderSearch headers(search_options, sources, diagnostics, options, target.get());
  const clang::PreprocessorOptions preprocessor_options;
  clang::TrivialModuleLoader modules;
  clang::Preprocessor preprocessor(preprocessor_options, diagnostics, options, sources, headers, modules);
  preprocessor.Initialize(*target);
  preprocessor.EnterMainSourceFile();

  const clang::SourceLocation start = sources.getLocForStartOfFile(sources.getMainFileID());
  metal::rewrite_input(preprocessor, is_mended ? all_mends(text, start) : metal::Mends{});

  clang::Token token;
  do {
    preprocessor.Lex(token);
    expect(token.isNot(clang::tok::raw_identifier), "the parser knows each word");
    expect(sources.isWrittenInMainFile(token.getLocation()), "each token has a place in the user's source");
  } while (token.isNot(clang::tok::eof));
}

}  // namespace

void try_input(std::string_view input) {
  // Directives and built-in macros are Clang's business, and some crash it on purpose.
  for (const std::string_view clangs_own : {"#", "%:", "_Pragma", "\\", "__"})
    if (input.find(clangs_own) != std::string_view::npos) return;
  for (const bool is_mended : {false, true}) try_rewriting(std::string(input), is_mended);
}

}  // namespace gridsan::fuzz
