// One run of Clang over Metal's tokens. It stays open after the parse, to instantiate and generate on demand.
#pragma once

#include <clang/AST/Type.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "frontend/metal/compile.hpp"
#include "frontend/metal/options.hpp"
#include "frontend/metal/rewrite.hpp"

namespace clang {
class ASTConsumer;
class CodeGenerator;
}  // namespace clang
namespace llvm {
class LLVMContext;
}

namespace gridsan::metal {

class ClangInstance {
 public:
  /// `mends` gains what this instance's errors show, for the next one to mend.
  ClangInstance(const Source& source, const Options& options, Mends& mends);
  ClangInstance(const ClangInstance&) = delete;
  ClangInstance& operator=(const ClangInstance&) = delete;
  ~ClangInstance();

  /// The consumer gets each definition, also those that are instantiated or loaded later.
  void parse(std::unique_ptr<clang::ASTConsumer> consumer);

  /// After one, the syntax tree is of no more use.
  [[nodiscard]] bool has_errors() const;
  /// The diagnostics since the last call.
  std::string take_log();

  void instantiate(clang::FunctionDecl& function);
  /// Instantiates the type's class, if the program has had no need to.
  void complete(clang::QualType type, clang::SourceLocation use);
  std::unique_ptr<clang::CodeGenerator> start_generator(llvm::LLVMContext& context);
  [[nodiscard]] std::map<std::string, std::string> sources() const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

}  // namespace gridsan::metal
