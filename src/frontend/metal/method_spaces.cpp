// Gives a method's object an address space, as in `void f() device`. Clang overloads and generates such
// methods for C++ as it does for OpenCL, but has no syntax for them. An attribute of our own is applied
// before a declaration is compared with earlier ones, which is early enough to change its type.
//
// Clang compares address spaces only where the object has one. An object in `thread` memory has none, so it
// could call every overload, and would prefer any to the generic one. So a `thread` overload that has such
// rivals moves to a private space, which excludes the other objects, and `enable_if` ranks it first.
#include "frontend/metal/method_spaces.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Sema/ParsedAttr.h>

#include <algorithm>

namespace gridsan::metal {
namespace {

using clang::CXXMethodDecl;
using clang::LangAS;

constexpr std::string_view prefix = "gridsan_this_";

/// It converts to and from the generic space, and is that in the IR, but it contains no other.
constexpr LangAS private_space = LangAS::ptr64;

LangAS space_of(const CXXMethodDecl& method) { return method.getMethodQualifiers().getAddressSpace(); }

clang::QualType in_space(const clang::ASTContext& context, clang::QualType type, LangAS space) {
  const auto* const function = type->castAs<clang::FunctionProtoType>();
  clang::FunctionProtoType::ExtProtoInfo details = function->getExtProtoInfo();
  details.TypeQuals.setAddressSpace(space);
  return context.getFunctionType(function->getReturnType(), function->getParamTypes(), details);
}

void set_space(CXXMethodDecl& method, LangAS space) {
  method.setType(in_space(method.getASTContext(), method.getType(), space));
  // Templates are instantiated from the type as written.
  clang::TypeSourceInfo* const written = method.getTypeSourceInfo();
  if (llvm::isa<clang::FunctionProtoType>(written->getType()))
    written->overrideType(in_space(method.getASTContext(), written->getType(), space));
}

CXXMethodDecl* as_method(clang::Decl* member) {
  return llvm::dyn_cast_or_null<CXXMethodDecl>(member->getAsFunction());
}

bool has_overloads_by_space(const CXXMethodDecl& method) {
  return llvm::any_of(method.getParent()->lookup(method.getDeclName()), [](clang::NamedDecl* member) {
    return as_method(member) != nullptr && space_of(*as_method(member)) != LangAS::Default;
  });
}

void rank(CXXMethodDecl& method) {
  // Clang does choose a constructor by the space of its object.
  if (method.isImplicit() || method.isStatic() || llvm::isa<clang::CXXConstructorDecl>(method) ||
      !has_overloads_by_space(method))
    return;
  // A defaulted assignment must return a reference in the space that it has, and all its overloads are alike.
  if (space_of(method) == LangAS::Default && !method.isDefaulted()) set_space(method, private_space);
  const LangAS space = space_of(method);
  const unsigned number =
      clang::isTargetAddressSpace(space) ? clang::toTargetAddressSpace(space) : address_space::generic;
  clang::ASTContext& context = method.getASTContext();
  for (unsigned count = number; count < address_space::constant; ++count) {
    clang::Expr* const always =
        clang::CXXBoolLiteralExpr::Create(context, true, context.BoolTy, method.getLocation());
    method.addAttr(clang::EnableIfAttr::CreateImplicit(context, always, "", method.getLocation()));
  }
}

class Attributes : public clang::ParsedAttrInfo {
 public:
  Attributes() {
    for (const auto [space, name] : llvm::zip_equal(address_spaces, names_)) {
      name = method_attribute(space);
      spellings_.push_back({clang::AttributeCommonInfo::AS_GNU, name.c_str()});
    }
    Spellings = spellings_;
  }

  AttrHandling handleDeclAttribute(clang::Sema& /*sema*/, clang::Decl* declaration,
                                   const clang::ParsedAttr& attribute) const override {
    if (const auto* const record = llvm::dyn_cast<clang::CXXRecordDecl>(declaration)) {
      for (clang::Decl* member : record->decls())
        if (CXXMethodDecl* const method = as_method(member)) rank(*method);
      return AttributeApplied;
    }
    auto* const method = llvm::dyn_cast<CXXMethodDecl>(declaration);
    const auto* const name = llvm::find(names_, attribute.getAttrName()->getName());
    if (method == nullptr || name == names_.end()) return NotHandled;
    const unsigned number = address_spaces.at(name - names_.begin()).number;
    if (number != address_space::generic) set_space(*method, clang::getLangASFromTargetAS(number));
    if (method->isOutOfLine()) rank(*method);
    return AttributeApplied;
  }

 private:
  std::array<std::string, address_spaces.size()> names_;
  std::vector<Spelling> spellings_{{clang::AttributeCommonInfo::AS_GNU, class_attribute}};
};

// Clang reads its registry once, whatever language it compiles first.
const clang::ParsedAttrInfoRegistry::Add<Attributes> registration("gridsan-method-spaces", "");

}  // namespace

std::string method_attribute(const AddressSpace& space) { return std::string(prefix).append(space.keyword); }

}  // namespace gridsan::metal
