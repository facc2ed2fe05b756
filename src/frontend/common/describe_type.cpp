#include "frontend/common/describe_type.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>

#include "ir/flattening.hpp"

namespace gridsan {
namespace {

using clang::ASTContext;
using clang::QualType;

ScalarType scalar_type(const ASTContext& context, QualType type) {
  if (type->isBFloat16Type()) return ScalarType::bf16;
  return scalar_of(bytes_in(context, type), type->isRealFloatingType(),
                   type->isSignedIntegerOrEnumerationType());
}

class Flattener {
 public:
  explicit Flattener(const ASTContext& context) : context_(context) {}

  ValueLayout layout_of(QualType type) && {
    if (type->isIncompleteType() || bytes_in(context_, type) == 0) return {1, {{0, ScalarType::u8}}};
    add(type, 0);
    return {bytes_in(context_, type), std::move(scalars_)};
  }

 private:
  void add(QualType type, std::uint32_t offset) {
    if (scalars_.size() >= most_scalars) return;
    if (const auto* atomic = type->getAs<clang::AtomicType>())
      add(atomic->getValueType(), offset);
    else if (const auto* vector = type->getAs<clang::VectorType>())
      add_elements(vector->getElementType(), vector->getNumElements(), offset);
    else if (const auto* array = context_.getAsConstantArrayType(type))
      add_elements(array->getElementType(), array->getZExtSize(), offset);
    else if (const clang::RecordDecl* record = type->getAsRecordDecl())
      add_fields(*record, offset);
    else if (!type->isIncompleteType())
      scalars_.push_back({offset, scalar_type(context_, type)});
  }

  void add_elements(QualType element, std::uint64_t count, std::uint32_t offset) {
    const std::uint32_t stride = bytes_in(context_, element);
    for (std::uint32_t index = 0; index < count && stride != 0 && scalars_.size() < most_scalars; ++index)
      add(element, offset + (index * stride));
  }

  void add_fields(const clang::RecordDecl& record, std::uint32_t offset) {
    if (record.isUnion() && !record.field_empty()) {
      const auto largest = llvm::max_element(record.fields(), [&](const auto* left, const auto* right) {
        return bytes_in(context_, left->getType()) < bytes_in(context_, right->getType());
      });
      add(largest->getType(), offset);
      return;
    }
    if (const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(&record)) add_bases(*derived, offset);
    for (const clang::FieldDecl* field : record.fields()) {
      const auto bit = static_cast<std::uint32_t>(context_.getFieldOffset(field));
      if (field->isBitField())
        add_bit_field(*field, (offset * 8) + bit);
      else
        add(field->getType(), offset + (bit / 8));
    }
  }

  void add_bases(const clang::CXXRecordDecl& record, std::uint32_t offset) {
    const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
      if (base.isVirtual()) continue;
      const clang::CharUnits start = layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl());
      add(base.getType(), offset + static_cast<std::uint32_t>(start.getQuantity()));
    }
  }

  /// Bit-fields count as the bytes that hold them.
  void add_bit_field(const clang::FieldDecl& field, std::uint32_t first_bit) {
    for (std::uint32_t byte = first_bit / 8; byte * 8 < first_bit + field.getBitWidthValue(); ++byte)
      if (scalars_.empty() || scalars_.back().offset < byte) scalars_.push_back({byte, ScalarType::u8});
  }

  const ASTContext& context_;
  std::vector<ValueLayout::Scalar> scalars_;
};

}  // namespace

SourcePosition position_of(const clang::SourceManager& manager, clang::SourceLocation location) {
  const clang::PresumedLoc place = manager.getPresumedLoc(location);
  if (place.isInvalid()) return {};
  return {place.getFilename(), place.getLine(), place.getColumn()};
}

SourcePosition position_of(const clang::Decl& declaration) {
  return position_of(declaration.getASTContext().getSourceManager(), declaration.getLocation());
}

std::uint32_t bytes_in(const ASTContext& context, QualType type) {
  return static_cast<std::uint32_t>(context.getTypeSizeInChars(type).getQuantity());
}

ValueLayout layout_of(const ASTContext& context, QualType type) { return Flattener(context).layout_of(type); }

}  // namespace gridsan
