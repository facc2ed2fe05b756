// Reading Metal's attributes from declarations, and refusing declarations.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

#include <optional>
#include <string>

#include "frontend/metal/attributes.hpp"
#include "frontend/metal/spaces.hpp"

namespace gridsan::metal {

inline void refuse(const clang::Decl& declaration, const std::string& message) {
  clang::DiagnosticsEngine& diagnostics = declaration.getASTContext().getDiagnostics();
  diagnostics.Report(declaration.getLocation(),
                     diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << message;
}

inline const clang::AnnotateAttr* find_attribute(const clang::Decl& declaration, std::string_view name) {
  for (const auto* attribute : declaration.specific_attrs<clang::AnnotateAttr>()) {
    llvm::StringRef text = attribute->getAnnotation();
    if (text.consume_front(annotation_prefix) && text == llvm::StringRef(name)) return attribute;
  }
  return nullptr;
}

/// The first entry of a table in attributes.hpp that the declaration has, or null.
template <typename Table>
const Table::value_type* find_among(const clang::Decl& declaration, const Table& table) {
  const auto found =
      llvm::find_if(table, [&](const auto& entry) { return find_attribute(declaration, entry.name); });
  return found == table.end() ? nullptr : &*found;
}

/// Nothing if the declaration lacks the attribute. Refuses an argument that is not in the range.
inline std::optional<std::uint32_t> attribute_number(const clang::Decl& declaration, std::string_view name,
                                                     std::uint32_t least, std::uint32_t most,
                                                     unsigned argument = 0) {
  const clang::AnnotateAttr* const attribute = find_attribute(declaration, name);
  if (attribute == nullptr) return std::nullopt;
  clang::Expr::EvalResult number;
  if (argument < attribute->args_size() &&
      attribute->args_begin()[argument]->EvaluateAsInt(number, declaration.getASTContext()) &&
      number.Val.getInt() >= least && number.Val.getInt() <= most)
    return static_cast<std::uint32_t>(number.Val.getInt().getZExtValue());
  refuse(declaration, "the attribute '" + std::string(name) + "' needs a whole number from " +
                          std::to_string(least) + " to " + std::to_string(most));
  return std::nullopt;
}

/// The number in address_spaces.hpp.
inline unsigned space_of(clang::QualType type) {
  const clang::LangAS space = type.getAddressSpace();
  return clang::isTargetAddressSpace(space) ? clang::toTargetAddressSpace(space) : 0;
}

inline bool is_in_library(const clang::Decl& declaration) {
  return declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation());
}

/// The type of a vector's components; null for any other type, and for a packed vector.
inline clang::QualType component_of(clang::QualType type) {
  const auto* const vector =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (vector == nullptr || !is_in_library(*vector) || vector->getName() != "VectorOf") return {};
  const clang::TemplateArgumentList& arguments = vector->getTemplateArgs();
  if (!arguments[1].getAsIntegral().isZero()) return {};
  return arguments[0].getAsType()->castAsArrayTypeUnsafe()->getElementType();
}

}  // namespace gridsan::metal
