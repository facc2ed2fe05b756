#include "frontend/metal/translation.hpp"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/SourceManager.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>

#include "frontend/common/describe_type.hpp"
#include "frontend/metal/annotations.hpp"
#include "frontend/metal/clang_instance.hpp"
#include "frontend/metal/plan_kernel.hpp"
#include "frontend/metal/words.hpp"

namespace gridsan::metal {
namespace {

/// With a number, the variable that holds the address of one of a source's `instantiations`.
constexpr std::string_view instantiation_prefix = "__gridsan_instantiation";

Source with_instantiations(Source source) {
  for (const auto [number, name] : llvm::enumerate(source.instantiations))
    source.text += fmt::format("\n\n#line 1 \"--kernel\"\nconstexpr auto {}{} = &\n#line 1\n{};\n",
                               instantiation_prefix, number, name);
  return source;
}

/// Holds a variable that outlives a call to Metal's rules, and makes a threadgroup one start unwritten.
void settle_variable(clang::VarDecl& variable) {
  if (!variable.hasGlobalStorage() || variable.isInvalidDecl() || is_in_library(variable)) return;
  const clang::QualType type = variable.getASTContext().getBaseElementType(variable.getType());
  if (variable.isStaticLocal() && space_of(type) == address_space::shared) {
    // The rewriter has made any other initialiser a statement.
    if (variable.hasInit() &&
        variable.getInit()->getSourceRange() != clang::SourceRange(variable.getLocation()))
      refuse(variable, "gridsan cannot pass arguments to a threadgroup variable's constructor; use '='");
    variable.setInit(nullptr);
    variable.addAttr(clang::LoaderUninitializedAttr::CreateImplicit(variable.getASTContext()));
  } else if (!type.getNonReferenceType().isConstQualified() || space_of(type) == address_space::global ||
             space_of(type) == address_space::shared) {
    refuse(variable, "a static or program scope variable must be in the constant address space");
  } else if (variable.isStaticLocal() && variable.hasInit() && variable.evaluateValue() == nullptr) {
    refuse(variable, "the initialiser of a constant variable in a function must be a constant expression");
  }
}

/// Keeps what Clang would hand to a code generator, so that each of many generators can have it.
class Recorder : public clang::ASTConsumer {
 public:
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) record(*declaration);
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override { record(*variable); }

  /// From now on too, since generating code loads more of the prelude. Null ends that.
  void feed(clang::CodeGenerator* generator) {
    generator_ = generator;
    for (std::size_t index = 0, count = definitions_.size(); generator != nullptr && index < count; ++index)
      generator->HandleTopLevelDecl(clang::DeclGroupRef(definitions_[index]));
  }

  std::vector<clang::FunctionTemplateDecl*> templates;  ///< Those of the user's.
  std::vector<clang::FunctionDecl*> functions;          ///< Likewise, and no instantiations.
  std::vector<clang::VarDecl*> variables;

 private:
  void record(clang::Decl& declaration) {
    if (auto* const generic = llvm::dyn_cast<clang::FunctionTemplateDecl>(&declaration))
      templates.push_back(generic);
    if (declaration.isTemplated() || declaration.isImplicit() || declaration.isInvalidDecl()) return;
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::RecordDecl>(declaration)) {
      for (clang::Decl* inner : llvm::cast<clang::DeclContext>(declaration).decls()) record(*inner);
    } else if (auto* const variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      settle_variable(*variable);
      variables.push_back(variable);
      keep(*variable);
    } else if (auto* const function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (function->doesThisDeclarationHaveABody()) record_function(*function);
    }
  }

  void record_function(clang::FunctionDecl& function) {
    // Code is made for an inline function only when it is used.
    function.setImplicitlyInline();
    if (!function.isFromASTFile()) {
      for (clang::Decl* inner : function.decls())
        if (auto* const local = llvm::dyn_cast<clang::VarDecl>(inner)) settle_variable(*local);
      if (!function.isTemplateInstantiation()) functions.push_back(&function);
    }
    keep(function);
  }

  void keep(clang::Decl& definition) {
    if (definitions_.insert(&definition) && generator_ != nullptr)
      generator_->HandleTopLevelDecl(clang::DeclGroupRef(&definition));
  }

  llvm::SetVector<clang::Decl*> definitions_;
  clang::CodeGenerator* generator_ = nullptr;
};

std::string source_name_of(const clang::NamedDecl& declaration) {
  clang::PrintingPolicy policy = declaration.getASTContext().getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string name;
  llvm::raw_string_ostream stream(name);
  declaration.getNameForDiagnostic(stream, policy, /*Qualified=*/true);
  return in_metal_words(std::move(name));
}

std::optional<std::string> host_name_of(const clang::FunctionDecl& function) {
  const clang::AnnotateAttr* const attribute = find_attribute(function, "host_name");
  if (attribute == nullptr) return std::nullopt;
  std::optional<std::string> name;
  if (attribute->args_size() == 1)
    name = (*attribute->args_begin())->tryEvaluateString(function.getASTContext());
  if (!name) refuse(function, "the attribute 'host_name' needs a string");
  return name;
}

/// `float4` for a vector; nothing for a type that no function constant may have.
std::optional<std::string> constant_type_name(const clang::ASTContext& context, clang::QualType type) {
  std::string count;
  if (const clang::QualType component = component_of(type); !component.isNull()) {
    count = std::to_string(layout_of(context, type).scalars.size());
    type = component;
  }
  if (const clang::EnumDecl* const choices = type->getAsEnumDecl()) type = choices->getIntegerType();
  if (!type->isBuiltinType() || type->isVoidType()) return std::nullopt;
  llvm::StringRef name = type->castAs<clang::BuiltinType>()->getName(context.getPrintingPolicy());
  name.consume_front("signed ");
  const bool is_unsigned = name.consume_front("unsigned ");
  return in_metal_words((is_unsigned ? "u" : "") + name.str()) + count;
}

}  // namespace

class Translation::Tree {
 public:
  struct Entry {
    Function function;
    clang::FunctionDecl* declaration;
    clang::SourceLocation location;
  };

  Tree(const Source& source, const Options& options, Mends& mends)
      : compiler(with_instantiations(source), options, mends) {
    auto recorder = std::make_unique<Recorder>();
    recorder_ = recorder.get();
    compiler.parse(std::move(recorder));
    if (compiler.has_errors()) return;
    list_functions();
    // Both of these may instantiate more variables.
    for (clang::VarDecl* variable : std::vector(recorder_->variables)) {
      if (find_attribute(*variable, "function_constant") != nullptr && variable->isFirstDecl())
        list_constant(*variable);
      llvm::StringRef name = variable->getName();
      if (std::size_t number = 0; name.consume_front(instantiation_prefix) &&
                                  !name.getAsInteger(10, number) && number < source.instantiations.size())
        list_instantiation(*variable, source.instantiations[number]);
    }
  }

  std::optional<Code> generate(std::span<const std::size_t> wanted, bool spreads,
                               llvm::LLVMContext& context) {
    for (const std::size_t index : wanted) compiler.instantiate(*entries.at(index).declaration);
    // One kernel may call another.
    for (const Entry& entry : entries)
      if (entry.declaration->isUsed()) compiler.instantiate(*entry.declaration);
    if (compiler.has_errors()) return std::nullopt;

    const std::unique_ptr<clang::CodeGenerator> generator = compiler.start_generator(context);
    recorder_->feed(generator.get());
    const llvm::scope_exit stop_feeding([&] { recorder_->feed(nullptr); });
    const auto symbol_of = [&](const clang::ValueDecl& declaration) {
      const auto* const function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
      const clang::GlobalDecl global = function != nullptr
                                           ? clang::GlobalDecl(function)
                                           : clang::GlobalDecl(llvm::cast<clang::VarDecl>(&declaration));
      generator->GetAddrOfGlobal(global, /*isForDefinition=*/false);
      return generator->GetMangledName(global).str();
    };

    Code code{.sources = compiler.sources()};
    for (const std::size_t index : wanted) {
      const Entry& entry = entries[index];
      code.plans.push_back(entry.function.stage == Stage::kernel
                               ? plan_kernel(*entry.declaration, compiler, {spreads, symbol_of})
                               : KernelPlan{.signature = {.symbol = symbol_of(*entry.declaration)}});
    }
    for (const auto& [variable, constant] : constants) code.constants.emplace(symbol_of(*variable), constant);
    if (!wanted.empty()) generator->HandleTranslationUnit(entries.front().declaration->getASTContext());
    if (compiler.has_errors()) return std::nullopt;
    code.module = generator->ReleaseModule();
    return code;
  }

  ClangInstance compiler;
  std::vector<Entry> entries;
  std::vector<std::pair<const clang::VarDecl*, FunctionConstant>> constants;

 private:
  void list_functions() {
    for (clang::FunctionDecl* function : std::vector(recorder_->functions)) {
      const auto no_symbol = [](const clang::ValueDecl&) { return std::string(); };
      if (list(*function, function->getLocation()) && entries.back().function.stage == Stage::kernel)
        plan_kernel(*function, compiler, {.symbol_of = no_symbol});
    }
    for (const clang::FunctionTemplateDecl* generic : recorder_->templates) {
      for (clang::FunctionDecl* function : generic->specializations()) {
        if (function->getTemplateSpecializationKind() != clang::TSK_ExplicitInstantiationDeclaration &&
            function->getTemplateSpecializationKind() != clang::TSK_ExplicitInstantiationDefinition)
          continue;
        const clang::AnnotateAttr* const name = find_attribute(*function, "host_name");
        // The rewriter put the instantiation off.
        if (list(*function, name != nullptr ? name->getLocation() : function->getPointOfInstantiation()))
          function->getTemplateSpecializationInfo()->setTemplateSpecializationKind(
              clang::TSK_ImplicitInstantiation);
      }
    }
    if (entries.empty()) return;
    const clang::SourceManager& manager = entries.front().declaration->getASTContext().getSourceManager();
    llvm::sort(entries, [&](const Entry& left, const Entry& right) {
      return manager.isBeforeInTranslationUnit(left.location, right.location);
    });
  }

  /// False if a host cannot ask for it.
  bool list(clang::FunctionDecl& declaration, clang::SourceLocation location,
            std::optional<std::string> name = {}) {
    const StageAttribute* const stage = find_among(declaration, stage_attributes);
    if (stage == nullptr) return false;
    std::string source_name = source_name_of(declaration);
    if (!name) name = host_name_of(declaration).value_or(source_name);
    if (!names_.insert(*name).second)
      refuse(declaration, fmt::format("the library already has a function named '{}'", *name));
    entries.push_back(
        {{*name, std::move(source_name), stage->stage, position_of(declaration)}, &declaration, location});
    return true;
  }

  void list_instantiation(const clang::VarDecl& address, const std::string& name) {
    if (names_.contains(name)) return;
    auto* const operation =
        llvm::cast<clang::UnaryOperator>(const_cast<clang::Expr*>(address.getInit())->IgnoreImplicit());
    auto* const function =
        llvm::dyn_cast_or_null<clang::FunctionDecl>(operation->getSubExpr()->getReferencedDeclOfCallee());
    if (function == nullptr || !list(*function, address.getLocation(), name))
      refuse(address, "this is no kernel");
  }

  void list_constant(const clang::VarDecl& variable) {
    const clang::ASTContext& context = variable.getASTContext();
    compiler.complete(variable.getType(), variable.getLocation());
    const std::optional<std::string> type_name = constant_type_name(context, variable.getType());
    const std::optional<std::uint32_t> index = attribute_number(variable, "function_constant", 0, 65535);
    if (!type_name || variable.hasInit() || space_of(variable.getType()) != address_space::constant)
      return refuse(variable,
                    "a function constant must be a scalar or a vector in the constant address space, with no "
                    "initialiser");
    if (!index) return;
    for (const auto& [other, constant] : constants)
      if (constant.index == *index)
        refuse(variable, fmt::format("'{}' already has function constant index {}", constant.name, *index));
    constants.emplace_back(&variable, FunctionConstant{.name = source_name_of(variable),
                                                       .index = *index,
                                                       .type_name = *type_name,
                                                       .layout = layout_of(context, variable.getType()),
                                                       .position = position_of(variable)});
  }

  Recorder* recorder_ = nullptr;  ///< The compiler owns it.
  llvm::StringSet<> names_;
};

Translation::Translation(const Source& source, const Options& options, Mends& mends)
    : tree_(std::make_unique<Tree>(source, options, mends)) {}

Translation::~Translation() = default;

bool Translation::has_errors() const { return tree_->compiler.has_errors(); }

std::string Translation::take_log() { return tree_->compiler.take_log(); }

std::vector<Function> Translation::functions() const {
  std::vector<Function> functions;
  for (const Tree::Entry& entry : tree_->entries) functions.push_back(entry.function);
  return functions;
}

std::vector<FunctionConstant> Translation::constants() const {
  const auto constants = llvm::make_second_range(tree_->constants);
  return {constants.begin(), constants.end()};
}

std::optional<Code> Translation::generate(std::span<const std::size_t> functions,
                                          bool spreads_argument_buffers, llvm::LLVMContext& context) {
  return tree_->generate(functions, spreads_argument_buffers, context);
}

}  // namespace gridsan::metal
