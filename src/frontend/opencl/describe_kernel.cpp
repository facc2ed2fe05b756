#include "frontend/opencl/describe_kernel.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringSwitch.h>

#include "ir/flattening.hpp"

namespace gridsan::opencl {
namespace {

using clang::ASTContext;
using clang::QualType;

SourcePosition position_of(const clang::Decl& declaration) {
  const clang::SourceManager& manager = declaration.getASTContext().getSourceManager();
  const clang::PresumedLoc place = manager.getPresumedLoc(declaration.getLocation());
  if (place.isInvalid()) return {};
  return {place.getFilename(), place.getLine(), place.getColumn()};
}

std::uint32_t bytes_in(const ASTContext& context, QualType type) {
  return static_cast<std::uint32_t>(context.getTypeSizeInChars(type).getQuantity());
}

ScalarType scalar_type(const ASTContext& context, QualType type) {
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
    if (scalars_.size() == most_scalars) return;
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
    for (const clang::FieldDecl* field : record.fields())
      add(field->getType(), offset + static_cast<std::uint32_t>(context_.getFieldOffset(field) / 8));
  }

  const ASTContext& context_;
  std::vector<ValueLayout::Scalar> scalars_;
};

/// As clGetKernelArgInfo wants it: no qualifiers, and `uint` for `unsigned int`.
std::string name_of(const ASTContext& context, QualType type) {
  if (type->isPointerType() && !type->getAs<clang::TypedefType>())
    return name_of(context, type->getPointeeType()) + "*";
  const std::string printed = type.getUnqualifiedType().getAsString(context.getPrintingPolicy());
  llvm::StringRef name = printed;
  for (const char* access : {"__read_only ", "__write_only ", "__read_write ", "signed "})
    name.consume_front(access);
  return name.consume_front("unsigned ") ? "u" + name.str() : name.str();
}

void describe_pointer(const ASTContext& context, QualType type, Parameter& parameter) {
  const QualType pointee = type->getPointeeType();
  const char* space = "global";
  parameter.kind = ParameterKind::buffer;
  parameter.space = Space::global;
  if (pointee.getAddressSpace() == clang::LangAS::opencl_local) {
    space = "local";
    parameter.kind = ParameterKind::shared;
    parameter.space = Space::shared;
  } else if (pointee.getAddressSpace() == clang::LangAS::opencl_constant) {
    space = "constant";
    parameter.space = Space::constant;
  }
  parameter.is_const = pointee.isConstQualified() || parameter.space == Space::constant;
  parameter.is_volatile = pointee.isVolatileQualified();
  parameter.is_restrict = type.isRestrictQualified();
  parameter.element = Flattener(context).layout_of(pointee);
  parameter.type_name = name_of(context, pointee) + "*";
  parameter.spelling = fmt::format("{} {}{}{} *", space, pointee.isConstQualified() ? "const " : "",
                                   parameter.is_volatile ? "volatile " : "", name_of(context, pointee));
}

void describe_image(const ASTContext& context, QualType type, Parameter& parameter) {
  // Clang calls the type `__read_only image2d_t`.
  const auto [access, name] =
      type->castAs<clang::BuiltinType>()->getName(context.getPrintingPolicy()).drop_front(2).split(' ');
  parameter.kind = ParameterKind::image;
  parameter.space = Space::global;
  parameter.spelling = fmt::format("{} {}", access.str(), name.str());
  parameter.image_access = llvm::StringSwitch<ImageAccess>(access)
                               .Case("read_only", ImageAccess::read)
                               .Case("write_only", ImageAccess::write)
                               .Default(ImageAccess::read_write);
  parameter.image_shape = llvm::StringSwitch<ImageShape>(name)
                              .StartsWith("image1d_array", ImageShape::line_array)
                              .StartsWith("image1d_buffer", ImageShape::line_buffer)
                              .StartsWith("image1d", ImageShape::line)
                              .StartsWith("image2d_array", ImageShape::plane_array)
                              .StartsWith("image2d", ImageShape::plane)
                              .Default(ImageShape::volume);
}

Parameter describe_parameter(const clang::ParmVarDecl& declaration) {
  const ASTContext& context = declaration.getASTContext();
  const QualType type = declaration.getType();
  Parameter parameter{.name = declaration.getName().str(),
                      .type_name = name_of(context, type),
                      .spelling = name_of(context, type),
                      .size = bytes_in(context, type),
                      .position = position_of(declaration)};
  if (type->isPointerType())
    describe_pointer(context, type, parameter);
  else if (type->isImageType())
    describe_image(context, type, parameter);
  else if (type->isSamplerT())
    parameter.kind = ParameterKind::sampler;
  else
    parameter.element = Flattener(context).layout_of(type);
  return parameter;
}

template <typename Attribute>
std::optional<Dim3> size_attribute(const clang::FunctionDecl& kernel) {
  const auto* attribute = kernel.getAttr<Attribute>();
  if (attribute == nullptr) return std::nullopt;
  const auto value = [&](const clang::Expr* size) {
    return size->EvaluateKnownConstInt(kernel.getASTContext()).getZExtValue();
  };
  return Dim3{value(attribute->getXDim()), value(attribute->getYDim()), value(attribute->getZDim())};
}

std::string attributes_of(const clang::FunctionDecl& kernel) {
  std::vector<std::string> attributes;
  if (const auto size = size_attribute<clang::ReqdWorkGroupSizeAttr>(kernel))
    attributes.push_back(fmt::format("reqd_work_group_size({})", fmt::join(*size, ",")));
  if (const auto size = size_attribute<clang::WorkGroupSizeHintAttr>(kernel))
    attributes.push_back(fmt::format("work_group_size_hint({})", fmt::join(*size, ",")));
  if (const auto* hint = kernel.getAttr<clang::VecTypeHintAttr>())
    attributes.push_back(
        fmt::format("vec_type_hint({})", name_of(kernel.getASTContext(), hint->getTypeHint())));
  return fmt::format("{}", fmt::join(attributes, " "));
}

}  // namespace

KernelSignature describe_kernel(const clang::FunctionDecl& kernel) {
  KernelSignature signature{.name = kernel.getName().str(),
                            .symbol = kernel.getName().str(),
                            .position = position_of(kernel),
                            .required_group_size = size_attribute<clang::ReqdWorkGroupSizeAttr>(kernel),
                            .attributes = attributes_of(kernel)};
  for (const clang::ParmVarDecl* declaration : kernel.parameters()) {
    Parameter& parameter = signature.parameters.emplace_back(describe_parameter(*declaration));
    const auto alignment = kernel.getASTContext().getTypeAlignInChars(declaration->getType()).getAsAlign();
    parameter.offset = static_cast<std::uint32_t>(llvm::alignTo(signature.argument_bytes, alignment));
    signature.argument_bytes = parameter.offset + parameter.size;
  }
  return signature;
}

}  // namespace gridsan::opencl
