#include "frontend/opencl/describe_kernel.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringSwitch.h>

#include "abi/parameters.hpp"
#include "frontend/common/describe_type.hpp"

namespace gridsan::opencl {
namespace {

using clang::ASTContext;
using clang::QualType;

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
  parameter.element = layout_of(context, pointee);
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
    parameter.element = layout_of(context, type);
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
    const clang::CharUnits alignment = kernel.getASTContext().getTypeAlignInChars(declaration->getType());
    append_parameter(signature, describe_parameter(*declaration), alignment.getQuantity());
  }
  return signature;
}

}  // namespace gridsan::opencl
