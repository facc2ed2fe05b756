#include "frontend/metal/plan_kernel.hpp"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "frontend/common/describe_type.hpp"
#include "frontend/metal/annotations.hpp"
#include "frontend/metal/clang_instance.hpp"
#include "frontend/metal/spaces.hpp"
#include "frontend/metal/words.hpp"

namespace gridsan::metal {
namespace {

using clang::QualType;

/// One of the argument tables, in which a host binds resources by index.
struct Table {
  std::string_view name;
  ParameterKind kind;
  std::uint32_t size;
};

constexpr std::array tables{
    Table{"buffer", ParameterKind::buffer, 31}, Table{"threadgroup", ParameterKind::shared, 31},
    Table{"texture", ParameterKind::image, 128}, Table{"sampler", ParameterKind::sampler, 16}};

struct TextureClass {
  std::string_view name;
  ImageShape shape;
};

constexpr std::array texture_classes{TextureClass{"texture1d", ImageShape::line},
                                     TextureClass{"texture1d_array", ImageShape::line_array},
                                     TextureClass{"texture2d", ImageShape::plane},
                                     TextureClass{"texture2d_array", ImageShape::plane_array},
                                     TextureClass{"depth2d", ImageShape::plane},
                                     TextureClass{"depth2d_array", ImageShape::plane_array},
                                     TextureClass{"texture_buffer", ImageShape::line_buffer},
                                     TextureClass{"texture3d", ImageShape::volume}};

/// Empty unless it is a class of the standard library.
llvm::StringRef library_class(QualType type) {
  const clang::CXXRecordDecl* const record = type->getAsCXXRecordDecl();
  return record != nullptr && is_in_library(*record) ? record->getName() : "";
}

/// A class that stands for something which the host makes.
bool is_handle(QualType type) {
  const llvm::StringRef name = library_class(type);
  return name == "sampler" || name == "imageblock" || name.starts_with("texture") ||
         name.starts_with("depth") || name.ends_with("_function_table") ||
         name.ends_with("acceleration_structure");
}

bool is_resource(QualType type) { return type->isPointerOrReferenceType() || is_handle(type); }

/// Whether `test` holds for a type, or else for any of the members and elements that it ends in.
bool has_leaf(QualType type, llvm::function_ref<bool(QualType)> test) {
  type = QualType(type->getBaseElementTypeUnsafe(), 0);
  const clang::RecordDecl* const record = is_handle(type) ? nullptr : type->getAsRecordDecl();
  if (record == nullptr || record->field_empty()) return test(type);
  return llvm::any_of(record->fields(), [&](const auto* field) { return has_leaf(field->getType(), test); });
}

ImageAccess access_of(const clang::TemplateArgument& argument) {
  for (const clang::EnumConstantDecl* each : argument.getIntegralType()->castAsEnumDecl()->enumerators()) {
    if (!llvm::APSInt::isSameValue(each->getInitVal(), argument.getAsIntegral())) continue;
    if (each->getName() == "write") return ImageAccess::write;
    if (each->getName() == "read_write") return ImageAccess::read_write;
  }
  return ImageAccess::read;
}

/// A parameter, or a part of one, on the way down to the pieces.
struct Part {
  const clang::ValueDecl* declaration;  ///< The parameter or member that it is, or is an element of.
  QualType type;
  std::string name;
  std::uint32_t offset = 0;
  std::uint32_t element = 0;  ///< Which index after the declared one it takes.
  std::vector<std::string> conditions;
  bool is_in_argument_buffer = false;
};

class Planner {
 public:
  Planner(const clang::FunctionDecl& kernel, ClangInstance& compiler, const PlanOptions& options)
      : kernel_(kernel), context_(kernel.getASTContext()), compiler_(compiler), options_(options) {}

  KernelPlan plan() && {
    if (!kernel_.getReturnType()->isVoidType()) refuse(kernel_, "a kernel must return void");
    plan_.signature = {
        .symbol = options_.symbol_of(kernel_),
        .position = position_of(kernel_),
        .required_group_size = required_group_size(),
        .most_group_threads = attribute_number(kernel_, "max_total_threads_per_threadgroup", 1, most),
        .allows_non_uniform_groups = true};
    for (const clang::ParmVarDecl* parameter : kernel_.parameters()) add_argument(*parameter);
    bind_the_rest();
    return std::move(plan_);
  }

 private:
  static constexpr std::uint32_t most = std::numeric_limits<std::uint32_t>::max();

  [[nodiscard]] std::optional<Dim3> required_group_size() const {
    constexpr std::string_view name = "required_threads_per_threadgroup";
    const clang::AnnotateAttr* const attribute = find_attribute(kernel_, name);
    if (attribute == nullptr) return std::nullopt;
    Dim3 size{1, 1, 1};
    for (unsigned axis = 0; axis < std::clamp(attribute->args_size(), 1U, 3U); ++axis)
      size.at(axis) = attribute_number(kernel_, name, 1, most, axis).value_or(1);
    return size;
  }

  void add_argument(const clang::ParmVarDecl& parameter) {
    const QualType type = parameter.getType();
    compiler_.complete(type, parameter.getLocation());
    if (type->isIncompleteType()) return refuse(parameter, "the type of this parameter is incomplete");
    plan_.arguments.push_back({.size = size_of(type), .is_passed_by_address = type->isRecordType()});
    const std::string name = parameter.getName().empty() ? fmt::format("parameter{}", plan_.arguments.size())
                                                         : parameter.getName().str();
    add_declared({.declaration = &parameter, .type = type, .name = name});
  }

  void add_declared(Part part) {
    const clang::ValueDecl& declaration = *part.declaration;
    if (const clang::AnnotateAttr* const condition = find_attribute(declaration, "function_constant"))
      add_condition(*condition, part);
    if (find_attribute(declaration, "stage_in") != nullptr) return add_unsupported(part, "[[stage_in]]");
    for (const std::string_view name :
         {"imageblock_data", "pixel_position_in_tile", "pixels_per_tile", "tile_index"})
      if (find_attribute(declaration, name) != nullptr)
        return add_unsupported(part, fmt::format("a tile's [[{}]]", name));
    if (const IdAttribute* const id = find_among(declaration, id_attributes);
        id != nullptr && !part.is_in_argument_buffer)
      return add_id(part, *id);
    add(part);
  }

  void add_condition(const clang::AnnotateAttr& attribute, Part& part) {
    clang::Expr::EvalResult address;
    if (attribute.args_size() == 1 && (*attribute.args_begin())->EvaluateAsRValue(address, context_) &&
        address.Val.isLValue()) {
      const auto* const constant = address.Val.getLValueBase().dyn_cast<const clang::ValueDecl*>();
      if (constant != nullptr && constant->getType()->isIntegralOrEnumerationType())
        return part.conditions.push_back(options_.symbol_of(*constant));
    }
    refuse(*part.declaration, "here the attribute 'function_constant' needs the name of a bool constant");
  }

  void add(const Part& part) {
    if (part.type->isPointerOrReferenceType()) return add_pointer(part);
    if (is_handle(part.type)) return add_handle(part);
    const bool has_resources = has_leaf(part.type, is_resource);
    if (part.is_in_argument_buffer && !has_resources) return add_value(part);
    if (const auto* const array = context_.getAsConstantArrayType(part.type);
        array != nullptr && has_resources)
      return add_elements(part, *array);
    const clang::CXXRecordDecl* const record = part.type->getAsCXXRecordDecl();
    if (record != nullptr && !record->isUnion() && find_among(*part.declaration, tables) == nullptr &&
        !is_in_library(*record))
      return add_members(part, *record);
    if (record != nullptr && has_resources && is_in_library(*record)) return add_members(part, *record);
    refuse(
        *part.declaration,
        fmt::format("a kernel cannot take '{0}' by value: declare it as 'constant {1} &{0}', or give it an "
                    "attribute such as [[thread_position_in_grid]]",
                    part.name, name_of(part.type)));
  }

  void add_elements(const Part& whole, const clang::ConstantArrayType& array) {
    constexpr std::uint64_t most_elements = 4096;
    if (array.getZExtSize() > most_elements) return add_unsupported(whole, "so large an array of resources");
    for (std::uint32_t index = 0; index < array.getZExtSize(); ++index) {
      Part part = whole;
      part.type = array.getElementType();
      part.name += fmt::format("[{}]", index);
      part.offset += index * size_of(part.type);
      part.element = (whole.element * array.getZExtSize()) + index;
      add(part);
    }
  }

  void add_members(const Part& whole, const clang::CXXRecordDecl& record) {
    if (record.getNumBases() != 0)
      return add_unsupported(whole, "a struct of resources that has a base class");
    for (const clang::FieldDecl* field : record.fields()) {
      Part part = whole;
      part.type = field->getType();
      part.offset += context_.getFieldOffset(field) / 8;
      if (field->isBitField()) {
        add_unsupported(part, "a bit-field among resources");
      } else if (is_in_library(record)) {
        add(part);
      } else {
        part.declaration = field;
        part.name += field->getName().empty() ? "" : "." + field->getName().str();
        add_declared(std::move(part));
      }
    }
  }

  void add_pointer(const Part& part) {
    const QualType pointee = part.type->getPointeeType();
    const unsigned space = space_of(pointee);
    const std::string_view keyword = std::ranges::find(address_spaces, space, &AddressSpace::number)->keyword;
    if (space == address_space::generic)
      return refuse(*part.declaration,
                    "what a kernel's parameter leads to must be in device, constant or threadgroup memory");
    if (space > address_space::constant) return add_unsupported(part, fmt::format("{} memory", keyword));
    compiler_.complete(pointee, part.declaration->getLocation());
    if (options_.spreads_argument_buffers && space != address_space::shared &&
        llvm::isa<clang::ParmVarDecl>(part.declaration) && pointee->isRecordType() &&
        has_leaf(pointee, is_resource))
      return add_argument_buffer(part, pointee);

    Parameter parameter =
        describe(part, space == address_space::shared ? ParameterKind::shared : ParameterKind::buffer);
    parameter.space = space == address_space::constant ? Space::constant : Space::global;
    if (space == address_space::shared) parameter.space = Space::shared;
    parameter.element = layout_of(context_, pointee);
    parameter.is_const = pointee.isConstQualified();
    parameter.is_volatile = pointee.isVolatileQualified();
    parameter.is_reference = part.type->isReferenceType();
    const char* const sign = parameter.is_reference ? "&" : "*";
    parameter.type_name = name_of(pointee) + sign;
    parameter.spelling = fmt::format("{} {}{} {}", keyword,
                                     parameter.is_const && parameter.space != Space::constant ? "const " : "",
                                     name_of(pointee), sign);
    add_piece(part, std::move(parameter));
  }

  /// Each thread gets a copy of it, so nothing that a thread writes there could be seen by another.
  void add_argument_buffer(Part part, QualType type) {
    if (!type.isConstQualified() && has_leaf(type, [](QualType leaf) { return !is_resource(leaf); }))
      return add_unsupported(part, "an argument buffer with writable values but no host program");
    plan_.arguments.back() = {.size = size_of(type), .is_passed_by_address = true};
    part.type = type;
    part.is_in_argument_buffer = true;
    if (is_handle(type)) return add_handle(part);
    add_members(part, *type->getAsCXXRecordDecl());
  }

  void add_handle(const Part& part) {
    const std::string_view name = library_class(part.type);
    if (name == "sampler") return add_piece(part, describe(part, ParameterKind::sampler));
    const auto* const known = std::ranges::find(texture_classes, name, &TextureClass::name);
    if (known == texture_classes.end()) return add_unsupported(part, fmt::format("the type `{}`", name));

    const auto& arguments =
        llvm::cast<clang::ClassTemplateSpecializationDecl>(part.type->getAsCXXRecordDecl())
            ->getTemplateArgs();
    Parameter parameter = describe(part, ParameterKind::image);
    parameter.space = Space::global;
    parameter.element = layout_of(context_, context_.getExtVectorType(arguments[0].getAsType(), 4));
    parameter.image_shape = known->shape;
    parameter.image_access = access_of(arguments[1]);
    parameter.is_const = parameter.image_access == ImageAccess::read;
    add_piece(part, std::move(parameter));
  }

  void add_value(const Part& part) {
    Parameter parameter = describe(part, ParameterKind::value);
    parameter.element = layout_of(context_, part.type);
    add_piece(part, std::move(parameter));
  }

  void add_id(const Part& part, const IdAttribute& attribute) {
    const bool has_dimensions = attribute.form == IdAttribute::Form::per_dimension;
    ValueLayout layout = layout_of(context_, part.type);
    const auto count = static_cast<std::uint32_t>(layout.scalars.size());
    const bool is_vector = has_dimensions && !component_of(part.type).isNull() && (count == 2 || count == 3);
    if ((!is_vector && !part.type->isBuiltinType()) ||
        !llvm::is_contained({ScalarType::u16, ScalarType::u32}, layout.scalars.front().type))
      return refuse(
          *part.declaration,
          fmt::format("type '{}' is not valid for attribute '{}', which needs ushort or uint{}",
                      name_of(part.type), attribute.name, has_dimensions ? ", with 1 to 3 components" : ""));

    const IdParameter id{.name = part.name,
                         .type_name = name_of(part.type),
                         .attribute = std::string(attribute.name),
                         .components = has_dimensions ? count : 0,
                         .position = position_of(*part.declaration)};
    if (has_dimensions && !first_position_) first_position_ = id;
    if (has_dimensions && first_position_->components != count)
      refuse(*part.declaration,
             fmt::format(
                 "'{}' is a {}, but '{}' is a {}: a kernel's positions and sizes must all be scalars, or all "
                 "vectors with the same number of components",
                 id.name, id.type_name, first_position_->name, first_position_->type_name));
    plan_.arguments.back().pieces.push_back(
        {Id{id, &attribute, std::move(layout)}, part.offset, part.conditions});
  }

  void add_unsupported(const Part& part, std::string_view what) {
    plan_.unsupported +=
        fmt::format("the parameter `{}` needs {}, which gridsan does not support\n", part.name, what);
  }

  [[nodiscard]] Parameter describe(const Part& part, ParameterKind kind) const {
    return {.name = part.name,
            .type_name = name_of(part.type),
            .spelling = name_of(part.type),
            .kind = kind,
            .size = size_of(part.type),
            .position = position_of(*part.declaration)};
  }

  void add_piece(const Part& part, Parameter parameter) {
    if (!part.is_in_argument_buffer) bind(part, parameter);
    plan_.arguments.back().pieces.push_back({std::move(parameter), part.offset, part.conditions});
    if (!part.is_in_argument_buffer)
      bound_.emplace_back(plan_.arguments.size() - 1, plan_.arguments.back().pieces.size() - 1);
  }

  void bind(const Part& part, Parameter& parameter) {
    const Table& table = *std::ranges::find(tables, parameter.kind, &Table::kind);
    if (const Table* const named = find_among(*part.declaration, tables); named != nullptr && named != &table)
      return refuse(*part.declaration, fmt::format("type '{}' is not valid for attribute '{}'",
                                                   parameter.spelling, named->name));
    const std::optional<std::uint32_t> index =
        attribute_number(*part.declaration, table.name, 0, table.size - 1);
    if (!index) return;
    parameter.binding = *index + part.element;
    // Parameters that function constants choose between may share an index.
    const Piece* const other = holder_of(parameter.kind, *parameter.binding);
    if (other != nullptr && other->conditions.empty() && part.conditions.empty())
      refuse(*part.declaration,
             fmt::format("'{}' already has {} index {}", std::get<Parameter>(other->what).name, table.name,
                         *parameter.binding));
  }

  const Piece* holder_of(ParameterKind kind, std::uint32_t index) {
    for (const auto& [argument, number] : bound_) {
      const Piece& piece = plan_.arguments[argument].pieces[number];
      const auto& parameter = std::get<Parameter>(piece.what);
      if (parameter.kind == kind && parameter.binding == index) return &piece;
    }
    return nullptr;
  }

  /// A resource with no index takes the first that is free.
  void bind_the_rest() {
    for (const auto& [argument, number] : bound_) {
      auto& parameter = std::get<Parameter>(plan_.arguments[argument].pieces[number].what);
      for (std::uint32_t index = 0; !parameter.binding; ++index)
        if (holder_of(parameter.kind, index) == nullptr) parameter.binding = index;
    }
  }

  [[nodiscard]] std::uint32_t size_of(QualType type) const {
    return bytes_in(context_, type->isReferenceType() ? context_.VoidPtrTy : type);
  }

  [[nodiscard]] std::string name_of(QualType type) const {
    clang::Qualifiers dropped;
    return in_metal_words(
        context_.getUnqualifiedArrayType(type, dropped).getAsString(context_.getPrintingPolicy()));
  }

  const clang::FunctionDecl& kernel_;
  const clang::ASTContext& context_;
  ClangInstance& compiler_;
  const PlanOptions& options_;
  KernelPlan plan_;
  std::optional<IdParameter> first_position_;
  std::vector<std::pair<std::size_t, std::size_t>>
      bound_;  ///< The argument and piece of each that has a table.
};

}  // namespace

KernelPlan plan_kernel(const clang::FunctionDecl& kernel, ClangInstance& compiler,
                       const PlanOptions& options) {
  return Planner(kernel, compiler, options).plan();
}

}  // namespace gridsan::metal
