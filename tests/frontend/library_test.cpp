// The embedded builtins as a whole: that none is missing, and that each keeps the rules of the kernel IR.
#include <clang/AST/Mangle.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Sema/Lookup.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include <set>

#include "fixture.hpp"
#include "frontend/builtins/builtin_archive.hpp"
#include "frontend/builtins/embedded.hpp"
#include "frontend/builtins/link_builtins.hpp"
#include "frontend/opencl/options.hpp"

namespace gridsan::opencl {
namespace {

using Names = std::set<std::string>;

std::unique_ptr<clang::ASTUnit> parse(std::string_view code, const Target& target,
                                      const std::string& standard) {
  std::vector<std::string> arguments{"--target=nvptx64", "-cl-no-stdinc", "-nogpulib", "-I/headers"};
  std::vector<std::string> options = parse_options(std::array{standard}, target).clang_arguments;
  options.emplace_back("-fdeclare-opencl-builtins");
  for (const std::string& option : options) arguments.insert(arguments.end(), {"-Xclang", option});
  return clang::tooling::buildASTFromCodeWithArgs(
      code, arguments, "all.cl", "clang", std::make_shared<clang::PCHContainerOperations>(),
      clang::tooling::getClangStripDependencyFileAdjuster(),
      {{"/headers/opencl-c-base.h", std::string(embedded::base_header())}});
}

/// Clang declares builtins in two ways, which differ a little: in a header, and on demand from a table.
void add_declared_symbols(const Target& target, const std::string& standard, Names& symbols) {
  const auto header = parse(embedded::full_header(), target, standard);
  clang::ASTNameGenerator header_symbols(header->getASTContext());
  for (const clang::Decl* declaration : header->getASTContext().getTranslationUnitDecl()->decls())
    if (llvm::isa<clang::FunctionDecl>(declaration)) symbols.insert(header_symbols.getName(declaration));

  const auto table = parse("#include <opencl-c-base.h>", target, standard);
  clang::ASTNameGenerator table_symbols(table->getASTContext());
  for (const auto& identifier : header->getASTContext().Idents) {
    clang::IdentifierInfo& name = table->getASTContext().Idents.get(identifier.getKey());
    if (name.getBuiltinID() != 0) continue;
    clang::LookupResult overloads(table->getSema(), &name, {}, clang::Sema::LookupOrdinaryName);
    table->getSema().LookupBuiltin(overloads);
    for (const clang::NamedDecl* overload : overloads) symbols.insert(table_symbols.getName(overload));
  }
}

Names declared_symbols() {
  Names symbols;
  for (const char* standard : {"-cl-std=CL1.1", "-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0"})
    add_declared_symbols(cl30(), standard, symbols);
  Target named_spaces_only = cl30();
  std::erase(named_spaces_only.extensions, "__opencl_c_generic_address_space");
  add_declared_symbols(named_spaces_only, "-cl-std=CL3.0", symbols);
  symbols.erase("printf");
  return symbols;
}

const llvm::Module& library() {
  static llvm::LLVMContext context;
  static const auto module = [] {
    auto all = std::make_unique<llvm::Module>("library", context);
    for (const std::string& symbol : declared_symbols())
      all->getOrInsertFunction(symbol, llvm::Type::getVoidTy(context));
    link_builtins(*all);
    return all;
  }();
  return *module;
}

/// One overload of each family that has a function for which `is_wrong` holds.
std::vector<std::string> offenders(llvm::function_ref<bool(const llvm::Function&)> is_wrong) {
  std::set<std::string_view> families;
  std::vector<std::string> found;
  for (const llvm::Function& function : library()) {
    if (function.isIntrinsic() || function.getName().starts_with("__gridsan_")) continue;
    if (is_wrong(function) && families.insert(family_of(function.getName())).second)
      found.push_back(llvm::demangle(function.getName()));
  }
  return found;
}

bool is_pure(const llvm::Function& function) { return function.hasFnAttribute(pure_attribute); }

TEST(Library, DefinesEveryOverloadThatClangDeclares) {
  EXPECT_GT(library().size(), 12000);
  EXPECT_THAT(offenders([](const llvm::Function& function) { return function.isDeclaration(); }),
              ElementsAre());
}

TEST(Library, HasNoDebugInformation) {
  EXPECT_THAT(offenders([](const auto& function) { return function.getSubprogram() != nullptr; }),
              ElementsAre());
}

TEST(Library, PureBuiltinsTakeNoPointerAndCallOnlyTheirLike) {
  const auto leaves_purity = [](const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    return call != nullptr && !call->getCalledFunction()->isIntrinsic() &&
           !is_pure(*call->getCalledFunction());
  };
  EXPECT_THAT(
      offenders([&](const llvm::Function& function) {
        return is_pure(function) &&
               (llvm::any_of(function.args(), [](auto& each) { return each.getType()->isPointerTy(); }) ||
                llvm::any_of(llvm::instructions(function), leaves_purity));
      }),
      ElementsAre());
}

TEST(Library, PureBuiltinsCannotTrapOrRelaxArithmetic) {
  const auto is_unsafe = [](const llvm::Instruction& instruction) {
    return (instruction.isIntDivRem() && !llvm::isa<llvm::Constant>(instruction.getOperand(1))) ||
           (llvm::isa<llvm::FPMathOperator>(instruction) && instruction.getFastMathFlags().any());
  };
  EXPECT_THAT(offenders([&](const llvm::Function& function) {
                return is_pure(function) && llvm::any_of(llvm::instructions(function), is_unsafe);
              }),
              ElementsAre());
}

TEST(Library, BuiltinsThatMoveLanesAreInstrumented) {
  const std::set<std::string_view> movers{"select", "bitselect", "shuffle", "shuffle2",
                                          "any",    "all",       "cross"};
  EXPECT_THAT(offenders([&](const llvm::Function& function) {
                return is_pure(function) && movers.contains(family_of(function.getName()));
              }),
              ElementsAre());
}

TEST(Library, InstrumentedBuiltinsChooseOnlyWhereTheSpecificationDoes) {
  const auto chooses = [](const llvm::Instruction& instruction) {
    return llvm::isa<llvm::SelectInst, llvm::AllocaInst>(instruction) ||
           (instruction.isTerminator() && instruction.getNumSuccessors() > 1);
  };
  EXPECT_THAT(
      offenders([&](const llvm::Function& function) {
        const std::string_view family = family_of(function.getName());
        const bool may_choose = family == "select" || family == "wait_group_events" ||
                                family == "get_fence" || family.starts_with("atomic_compare_exchange");
        return !is_pure(function) && !may_choose && llvm::any_of(llvm::instructions(function), chooses);
      }),
      ElementsAre());
}

TEST(Library, ConstantOperandsOfIntrinsicsAreLiterals) {
  const std::map<std::string, std::vector<unsigned>> constant_operands{
      {"__gridsan_query", {0}},
      {"__gridsan_barrier", {0}},
      {"__gridsan_atomic", {1, 2}},
      {"__gridsan_group_copy", {2}},
      {"__gridsan_image_write", {3}},
      {"__gridsan_image_read", {3, 4}},
      {"__gridsan_collective", {0, 1, 2, 3}}};
  for (const auto& [name, operands] : constant_operands)
    for (const llvm::User* call : library().getFunction(name)->users())
      for (const unsigned operand : operands)
        ASSERT_TRUE(llvm::isa<llvm::ConstantInt>(call->getOperand(operand))) << name << ' ' << operand;
}

}  // namespace
}  // namespace gridsan::opencl
