// Gives a method's object an address space, as in `void f() device`. Clang overloads and generates such
// methods for C++ as it does for OpenCL, but has no syntax for them. An attribute of our own is applied
// before a declaration is compared with earlier ones, which is early enough to change its type.
#include "frontend/metal/method_spaces.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Sema/ParsedAttr.h>

#include <algorithm>

namespace gridsan::metal {
namespace {

constexpr std::string_view prefix = "gridsan_this_";

class MethodSpace : public clang::ParsedAttrInfo {
 public:
  MethodSpace() {
    for (const auto [space, name, spelling] : llvm::zip(address_spaces, names_, spellings_)) {
      name = method_attribute(space);
      spelling = {clang::AttributeCommonInfo::AS_GNU, name.c_str()};
    }
    Spellings = spellings_;
  }

  AttrHandling handleDeclAttribute(clang::Sema& /*sema*/, clang::Decl* declaration,
                                   const clang::ParsedAttr& attribute) const override {
    auto* const method = llvm::dyn_cast<clang::CXXMethodDecl>(declaration);
    if (method == nullptr) return NotHandled;
    const std::string_view keyword = attribute.getAttrName()->getName().drop_front(prefix.size());
    const unsigned space = std::ranges::find(address_spaces, keyword, &AddressSpace::keyword)->number;

    const auto* const type = method->getType()->castAs<clang::FunctionProtoType>();
    clang::FunctionProtoType::ExtProtoInfo details = type->getExtProtoInfo();
    details.TypeQuals.setAddressSpace(clang::getLangASFromTargetAS(space));
    method->setType(
        method->getASTContext().getFunctionType(type->getReturnType(), type->getParamTypes(), details));
    // Templates are instantiated from the type as written.
    clang::TypeSourceInfo* const written = method->getTypeSourceInfo();
    if (const auto* const own = llvm::dyn_cast<clang::FunctionProtoType>(written->getType()))
      written->overrideType(
          method->getASTContext().getFunctionType(own->getReturnType(), own->getParamTypes(), details));
    return AttributeApplied;
  }

 private:
  std::array<std::string, address_spaces.size()> names_;
  std::array<Spelling, address_spaces.size()> spellings_{};
};

// Clang reads its registry once, whatever language it compiles first.
const clang::ParsedAttrInfoRegistry::Add<MethodSpace> registration("gridsan-method-space", "");

}  // namespace

std::string method_attribute(const AddressSpace& space) { return std::string(prefix).append(space.keyword); }

}  // namespace gridsan::metal
