#include "frontend/metal/swizzle_operands.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/TemplateInstCallback.h>

namespace gridsan::metal {
namespace {

bool may_be_swizzle(const clang::Expr& operand) {
  const auto* const member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(operand.IgnoreParens());
  if (member == nullptr || !member->getMember().isIdentifier()) return false;
  const llvm::StringRef name = member->getMember().getAsIdentifierInfo()->getName();
  return (name.size() <= 4 && name.find_first_not_of("xyzwrgba") == llvm::StringRef::npos) ||
         llvm::is_contained<llvm::StringRef>({"lo", "hi", "even", "odd"}, name);
}

class Mender : public clang::TemplateInstantiationCallback {
 public:
  explicit Mender(clang::ASTContext& context) : context_(context) {}

  void initialize(const clang::Sema& /*sema*/) override {}
  void finalize(const clang::Sema& /*sema*/) override {}
  void atTemplateEnd(const clang::Sema& /*sema*/,
                     const clang::Sema::CodeSynthesisContext& /*step*/) override {}

  void atTemplateBegin(const clang::Sema& /*sema*/, const clang::Sema::CodeSynthesisContext& step) override {
    if (step.Kind != clang::Sema::CodeSynthesisContext::TemplateInstantiation) return;
    const auto* const function = llvm::dyn_cast_or_null<clang::FunctionDecl>(step.Entity);
    const clang::FunctionDecl* const pattern =
        function != nullptr ? function->getTemplateInstantiationPattern() : nullptr;
    if (pattern == nullptr || !pattern->hasBody() || !mended_.insert(pattern).second) return;
    mend_children(*pattern->getBody());
    if (const auto* const constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(pattern))
      for (const clang::CXXCtorInitializer* initializer : constructor->inits())
        mend_children(*initializer->getInit());
  }

 private:
  void mend_children(clang::Stmt& parent) {
    for (clang::Stmt*& child : parent.children()) {
      if (child == nullptr) continue;
      mend_children(*child);
      if (auto* const call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(child)) child = mended(*call);
    }
  }

  /// An operator that writes takes the form that it has with no overload in sight. A class's own are still
  /// found, through its namespace.
  clang::Expr* mended(clang::CXXOperatorCallExpr& call) {
    const clang::OverloadedOperatorKind kind = call.getOperator();
    if (!call.isTypeDependent() || kind == clang::OO_Call || kind == clang::OO_Arrow) return &call;
    if (may_be_swizzle(*call.getArg(0))) {
      if (call.isAssignmentOp()) return assignment(call);
      if (kind == clang::OO_PlusPlus || kind == clang::OO_MinusMinus) return step(call);
    }
    for (unsigned index = 0; index < call.getNumArgs(); ++index)
      if (may_be_swizzle(*call.getArg(index))) call.setArg(index, read(*call.getArg(index)));
    return &call;
  }

  clang::Expr* assignment(clang::CXXOperatorCallExpr& call) {
    const clang::BinaryOperatorKind opcode = clang::BinaryOperator::getOverloadedOpcode(call.getOperator());
    if (opcode == clang::BO_Assign)
      return binary(opcode, call.getArg(0), call.getArg(1), call.getOperatorLoc());
    return clang::CompoundAssignOperator::Create(
        context_, call.getArg(0), call.getArg(1), opcode, context_.DependentTy, clang::VK_LValue,
        clang::OK_Ordinary, call.getOperatorLoc(), {}, context_.DependentTy, context_.DependentTy);
  }

  clang::Expr* step(clang::CXXOperatorCallExpr& call) {
    return clang::UnaryOperator::Create(
        context_, call.getArg(0),
        clang::UnaryOperator::getOverloadedOpcode(call.getOperator(), /*Postfix=*/call.getNumArgs() == 2),
        context_.DependentTy, clang::VK_PRValue, clang::OK_Ordinary, call.getOperatorLoc(), false, {});
  }

  /// `(void(), operand)`, which reads a property and leaves anything else as it is.
  clang::Expr* read(clang::Expr& operand) {
    const clang::SourceLocation at = operand.getBeginLoc();
    auto* const nothing = new (context_) clang::CXXScalarValueInitExpr(
        context_.VoidTy, context_.getTrivialTypeSourceInfo(context_.VoidTy, at), at);
    return binary(clang::BO_Comma, nothing, &operand, at);
  }

  clang::Expr* binary(clang::BinaryOperatorKind opcode, clang::Expr* left, clang::Expr* right,
                      clang::SourceLocation at) {
    return clang::BinaryOperator::Create(context_, left, right, opcode, context_.DependentTy,
                                         clang::VK_PRValue, clang::OK_Ordinary, at, {});
  }

  clang::ASTContext& context_;
  llvm::DenseSet<const clang::FunctionDecl*> mended_;
};

}  // namespace

void mend_swizzle_operands(clang::Sema& sema) {
  sema.TemplateInstCallbacks.push_back(std::make_unique<Mender>(sema.getASTContext()));
}

}  // namespace gridsan::metal
