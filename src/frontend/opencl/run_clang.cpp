#include "frontend/opencl/run_clang.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <array>
#include <string_view>

#include "frontend/builtins/embedded.hpp"
#include "frontend/common/collect_sources.hpp"
#include "frontend/common/invocation.hpp"
#include "frontend/opencl/describe_kernel.hpp"

namespace gridsan::opencl {
namespace {

/// Exists only in the file system that Clang is given.
constexpr const char* system_headers = "/<gridsan>";

constexpr std::array fixed_arguments{
    "-x", "cl", "-cl-fp32-correctly-rounded-divide-sqrt", "-finclude-default-header", "-internal-isystem",
    system_headers,
    // Drivers built on older compilers only warn of these, so working programs contain them.
    "-Wno-error=incompatible-pointer-types", "-Wno-error=int-conversion", "-Wno-error=implicit-int"};

/// Clang's own, and those that the program embeds.
void add_headers(const Source& source, llvm::vfs::InMemoryFileSystem& memory) {
  const auto add_system_header = [&](const char* name, std::string_view text) {
    memory.addFile(llvm::Twine(system_headers) + "/" + name, 0, llvm::MemoryBuffer::getMemBuffer(text));
  };
  add_system_header("opencl-c-base.h", embedded::base_header());
  add_system_header("opencl-c.h", embedded::full_header());
  for (const auto& [name, text] : source.headers) memory.addFile(name, 0, copy_text(text, name));
}

/// Clang can declare builtins as they are named, which is ten times quicker than reading their header. But
/// then a program's own overload of a builtin hides all the others.
bool needs_full_header(const Source& source) {
  const auto overloads = [](const std::string& text) {
    return text.find("overloadable") != std::string::npos;
  };
  return overloads(source.text) ||
         llvm::any_of(source.headers, [&](const auto& header) { return overloads(header.second); });
}

/// Sees each function before the code generator does.
class FunctionCollector : public clang::ASTConsumer {
 public:
  explicit FunctionCollector(std::vector<KernelSignature>& kernels) : kernels_(kernels) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) {
      auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      if (function == nullptr || !function->doesThisDeclarationHaveABody()) continue;
      if (function->isInlined() && function->isExternallyVisible()) keep_definition(*function);
      if (function->hasAttr<clang::DeviceKernelAttr>()) definitions_.push_back(function);
    }
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (context.getDiagnostics().hasErrorOccurred()) return;
    for (const clang::FunctionDecl* kernel : definitions_) kernels_.push_back(describe_kernel(*kernel));
  }

 private:
  /// In C99 an `inline` function needs a second definition elsewhere. Drivers inline it, so none has one.
  static void keep_definition(clang::FunctionDecl& function) {
    function.setImplicitlyInline(false);
    function.addAttr(clang::WeakAttr::CreateImplicit(function.getASTContext()));
  }

  std::vector<KernelSignature>& kernels_;
  std::vector<const clang::FunctionDecl*> definitions_;
};

/// Drives the code generator alone. Clang's own actions would also set up a back end.
class GenerateUnit : public clang::ASTFrontendAction {
 public:
  GenerateUnit(llvm::LLVMContext& context, Unit& unit) : context_(context), unit_(unit) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    std::unique_ptr<clang::CodeGenerator> generator(clang::CreateLLVMCodeGen(
        compiler.getDiagnostics(), file, compiler.getVirtualFileSystemPtr(), compiler.getHeaderSearchOpts(),
        compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(), context_));
    generator_ = generator.get();
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<FunctionCollector>(unit_.kernels));
    consumers.push_back(std::move(generator));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void EndSourceFileAction() override {
    if (getCompilerInstance().getDiagnostics().hasErrorOccurred()) return;
    unit_.code = std::unique_ptr<llvm::Module>(generator_->ReleaseModule());
    unit_.sources = collect_sources(getCompilerInstance().getSourceManager(), system_headers);
  }

 private:
  llvm::LLVMContext& context_;
  Unit& unit_;
  clang::CodeGenerator* generator_ = nullptr;
};

std::shared_ptr<clang::CompilerInvocation> invocation_for(const Source& source,
                                                          std::span<const std::string> arguments,
                                                          llvm::raw_ostream& log) {
  std::vector<const char*> words(fixed_arguments.begin(), fixed_arguments.end());
  if (!needs_full_header(source)) words.push_back("-fdeclare-opencl-builtins");
  if (!source.headers.empty()) words.push_back("-I.");
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  return make_invocation(words, {source.name, source.text, source.colour}, log);
}

}  // namespace

Unit run_clang(const Source& source, std::span<const std::string> arguments, llvm::LLVMContext& context,
               std::string& log) {
  llvm::raw_string_ostream stream(log);
  stream.enable_colors(source.colour);
  auto invocation = invocation_for(source, arguments, stream);
  if (!invocation) return {};

  clang::TextDiagnosticPrinter printer(stream, invocation->getDiagnosticOpts());
  clang::CompilerInstance compiler(invocation);
  add_headers(source, equip(compiler, printer));

  Unit unit;
  GenerateUnit action(context, unit);
  if (!begin_action(compiler, action)) return {};
  if (llvm::Error error = action.Execute()) stream << "error: " << llvm::toString(std::move(error)) << '\n';
  action.EndSourceFile();
  return unit;
}

}  // namespace gridsan::opencl
