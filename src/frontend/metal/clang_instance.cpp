#include "frontend/metal/clang_instance.hpp"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <array>

#include "frontend/common/collect_sources.hpp"
#include "frontend/common/invocation.hpp"
#include "frontend/metal/prelude.hpp"
#include "frontend/metal/swizzle_operands.hpp"
#include "frontend/metal/words.hpp"
#include "support/input_error.hpp"

namespace gridsan::metal {
namespace {

/// Exists only in the file system that Clang is given.
constexpr const char* precompiled_path = "/<gridsan>/metal.pch";

constexpr std::array fixed_arguments{"-x",
                                     "c++",
                                     "-std=c++17",
                                     "-fgnu-keywords",
                                     "-fdeclspec",
                                     "-ffreestanding",
                                     "-fno-rtti",
                                     "-fno-threadsafe-statics",
                                     "-ffp-contract=off",
                                     "-ffloat16-excess-precision=none",
                                     "-fbfloat16-excess-precision=none",
                                     "-flax-vector-conversions=none",
                                     "-gomit-unreferenced-methods",
                                     "-fshow-overloads=best",
                                     "-D__METAL__",
                                     "-D__METAL_MACOS__",
                                     "-D__AIR64__",
                                     "-D__GRIDSAN__"};

/// What the rewriting of tokens causes. These come last, so that no option of the user's turns them on.
constexpr std::array silenced_warnings{"-Wno-duplicate-decl-specifier", "-Wno-gcc-compat",
                                       "-Wno-undefined-internal",       "-Wno-c++11-narrowing",
                                       "-Wno-c99-designator",           "-Wno-unknown-pragmas",
                                       "-Wno-unknown-warning-option"};

bool can_be_mended(const clang::Diagnostic& diagnostic) {
  const auto is_narrow_float = [&](unsigned argument) {
    const auto type =
        clang::QualType::getFromOpaquePtr(reinterpret_cast<void*>(diagnostic.getRawArg(argument)));
    return type->isFloat16Type() || type->isBFloat16Type();
  };
  switch (diagnostic.getID()) {
    case clang::diag::err_typecheck_cond_incompatible_operands:
    case clang::diag::err_conditional_ambiguous:
    case clang::diag::err_conditional_ambiguous_ovl: return true;
    case clang::diag::err_bad_cxx_cast_generic: return is_narrow_float(1) && is_narrow_float(2);
    default: return false;
  }
}

class Printer : public clang::TextDiagnosticPrinter {
 public:
  Printer(llvm::raw_ostream& log, clang::DiagnosticOptions& options, Mends& mends)
      : TextDiagnosticPrinter(log, options), mends_(mends) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (can_be_mended(diagnostic)) mends_.insert(diagnostic.getLocation().getRawEncoding());
    // The overloads of the standard library are many, and made by macros that tell a user nothing.
    if (level == clang::DiagnosticsEngine::Note && diagnostic.getLocation().isValid() &&
        diagnostic.getSourceManager().isInSystemHeader(diagnostic.getLocation()))
      return;
    TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
  }

 private:
  Mends& mends_;
};

using MakeConsumer = llvm::unique_function<std::unique_ptr<clang::ASTConsumer>(clang::CompilerInstance&)>;

/// Does what clang::ParseAST does, with the rewriter before the parser.
class ParseAction : public clang::ASTFrontendAction {
 public:
  ParseAction(clang::TranslationUnitKind kind, MakeConsumer make_consumer, const Mends& mends)
      : kind_(kind), make_consumer_(std::move(make_consumer)), mends_(mends) {}

  clang::TranslationUnitKind getTranslationUnitKind() override { return kind_; }

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    return make_consumer_(compiler);
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    // This keeps the lexer and the file's scope beyond the end of the input.
    preprocessor.enableIncrementalProcessing();
    compiler.createSema(kind_, nullptr);
    clang::Sema& sema = compiler.getSema();
    mend_swizzle_operands(sema);
    clang::ASTConsumer& consumer = compiler.getASTConsumer();
    parser_ = std::make_unique<clang::Parser>(preprocessor, sema, /*SkipFunctionBodies=*/false);
    preprocessor.EnterMainSourceFile();
    if (clang::ExternalASTSource* const prelude = sema.getASTContext().getExternalSource())
      prelude->StartTranslationUnit(&consumer);
    if (preprocessor.getCurrentLexer() == nullptr) return;

    rewrite_input(preprocessor, mends_);
    parser_->Initialize();
    const clang::EnterExpressionEvaluationContext evaluated(
        sema, clang::Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    clang::Parser::DeclGroupPtrTy group;
    clang::Sema::ModuleImportState imports{};
    for (bool ended = parser_->ParseFirstTopLevelDecl(group, imports); !ended;
         ended = parser_->ParseTopLevelDecl(group, imports))
      if (group) consumer.HandleTopLevelDecl(group.get());
    consumer.HandleTranslationUnit(sema.getASTContext());
  }

  void EndSourceFileAction() override { parser_.reset(); }

 private:
  clang::TranslationUnitKind kind_;
  MakeConsumer make_consumer_;
  const Mends& mends_;
  std::unique_ptr<clang::Parser> parser_;
};

std::shared_ptr<clang::CompilerInvocation> invocation_for(const Source& source, const Options& options) {
  const std::string version = "-D__METAL_VERSION__=" + std::to_string(options.version);
  std::vector<const char*> words(fixed_arguments.begin(), fixed_arguments.end());
  words.insert(words.end(), {version.c_str(), "-internal-isystem", header_folder().c_str()});
  for (const std::string& argument : options.clang_arguments) words.push_back(argument.c_str());
  llvm::append_range(words, silenced_warnings);

  std::string log;
  llvm::raw_string_ostream stream(log);
  auto invocation = make_invocation(words, {source.name, source.text, source.colour}, stream);
  if (!invocation) throw InputError("the options are wrong\n" + log);
  return invocation;
}

}  // namespace

class ClangInstance::Run {
 public:
  Run(const Source& source, const Options& options, Mends& mends)
      : compiler(invocation_for(source, options)),
        mends_(mends),
        printer_(stream_, compiler.getDiagnosticOpts(), mends),
        memory_(equip(compiler, printer_)) {
    stream_.enable_colors(source.colour);
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    if (action_) action_->EndSourceFile();
  }

  /// Throws InputError.
  static std::string precompile_prelude(unsigned version) {
    Mends mends;
    Run run({.name = "<prelude>", .text = std::string(prelude_text)},
            {.version = version, .clang_arguments = {"-fpch-instantiate-templates"}}, mends);
    // For explicit object parameters, which unlike a method's qualifier keep a `thread` object out.
    run.compiler.getLangOpts().CPlusPlus23 = true;
    const auto buffer = std::make_shared<clang::PCHBuffer>();
    run.parse(clang::TU_Prefix, [&](clang::CompilerInstance& compiler) {
      return std::make_unique<clang::PCHGenerator>(
          compiler.getPreprocessor(), compiler.getModuleCache(), precompiled_path, "", buffer,
          compiler.getCodeGenOpts(), llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>());
    });
    if (!buffer->IsComplete) throw InputError("gridsan's own Metal headers do not compile\n" + run.log);
    return {buffer->Data.begin(), buffer->Data.end()};
  }

  void include_precompiled(std::string_view prelude) {
    memory_.addFile(precompiled_path, 0, llvm::MemoryBuffer::getMemBuffer(prelude, "", false));
    clang::PreprocessorOptions& options = compiler.getPreprocessorOpts();
    options.ImplicitPCHInclude = precompiled_path;
    // The cache has found it by all that it was made from.
    options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::All;
  }

  void parse(clang::TranslationUnitKind kind, MakeConsumer make_consumer) {
    auto action = std::make_unique<ParseAction>(kind, std::move(make_consumer), mends_);
    if (!begin_action(compiler, *action)) throw InputError("the compiler does not start\n" + log);
    action_ = std::move(action);
    llvm::cantFail(action_->Execute());
  }

  std::string log;
  clang::CompilerInstance compiler;

 private:
  const Mends& mends_;
  llvm::raw_string_ostream stream_{log};
  Printer printer_;
  llvm::vfs::InMemoryFileSystem& memory_;
  std::unique_ptr<ParseAction> action_;
};

ClangInstance::ClangInstance(const Source& source, const Options& options, Mends& mends)
    : run_(std::make_unique<Run>(source, options, mends)) {
  run_->include_precompiled(cached_prelude(options.version, Run::precompile_prelude));
}

ClangInstance::~ClangInstance() = default;

void ClangInstance::parse(std::unique_ptr<clang::ASTConsumer> consumer) {
  run_->parse(clang::TU_Complete, [&](clang::CompilerInstance&) { return std::move(consumer); });
}

bool ClangInstance::has_errors() const { return run_->compiler.getDiagnostics().hasErrorOccurred(); }

std::string ClangInstance::take_log() { return in_metal_words(std::exchange(run_->log, {})); }

void ClangInstance::instantiate(clang::FunctionDecl& function) {
  if (function.isDefined()) return;
  clang::Sema& sema = run_->compiler.getSema();
  sema.InstantiateFunctionDefinition(function.getPointOfInstantiation(), &function, /*Recursive=*/true,
                                     /*DefinitionRequired=*/true, /*AtEndOfTU=*/true);
  sema.PerformPendingInstantiations();
}

void ClangInstance::complete(clang::QualType type, clang::SourceLocation use) {
  run_->compiler.getSema().isCompleteType(use, type);
}

std::unique_ptr<clang::CodeGenerator> ClangInstance::start_generator(llvm::LLVMContext& context) {
  clang::CompilerInstance& compiler = run_->compiler;
  auto generator = clang::CreateLLVMCodeGen(compiler, compiler.getCodeGenOpts().MainFileName, context);
  generator->Initialize(compiler.getASTContext());
  return generator;
}

std::map<std::string, std::string> ClangInstance::sources() const {
  return collect_sources(run_->compiler.getSourceManager(), header_folder());
}

}  // namespace gridsan::metal
