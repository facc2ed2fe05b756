#include "frontend/sycl/describe_kernel.hpp"

#include <fmt/core.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <filesystem>
#include <stdexcept>

#include "abi/parameters.hpp"
#include "frontend/blob/debug_types.hpp"
#include "frontend/blob/source_files.hpp"
#include "frontend/sycl/marks.hpp"

namespace gridsan::sycl {
namespace {

namespace dwarf = llvm::dwarf;

/// The pointers in a longer array have no parameters of their own, and are looked up as the kernel runs.
constexpr std::uint32_t most_named_elements = 16;

const llvm::DIType* type_argument(llvm::DITemplateParameterArray arguments, unsigned index) {
  return arguments[index]->getType();
}

std::uint64_t number_argument(llvm::DITemplateParameterArray arguments, unsigned index) {
  const auto* const argument = llvm::cast<llvm::DITemplateValueParameter>(arguments[index]);
  return llvm::mdconst::extract<llvm::ConstantInt>(argument->getValue())->getZExtValue();
}

bool is_from_library(const llvm::DIScope* scope) {
  // A lambda's class can lack a scope.
  if (is_in_headers(*scope)) return true;
  while (scope->getScope() != nullptr && !llvm::isa<llvm::DIFile, llvm::DICompileUnit>(scope->getScope()))
    scope = scope->getScope();
  return llvm::isa<llvm::DINamespace>(scope) && (scope->getName() == "sycl" || scope->getName() == "std");
}

/// The name of a class of gridsan's or the standard's, without its arguments. Empty for any other type.
llvm::StringRef library_name(const llvm::DIType* type) {
  return is_from_library(type) ? type->getName().split('<').first : "";
}

bool is_pointer(const llvm::DIType* type) {
  return llvm::is_contained({dwarf::DW_TAG_pointer_type, dwarf::DW_TAG_reference_type}, type->getTag()) &&
         !llvm::isa_and_nonnull<llvm::DISubroutineType>(underlying(pointee_of(type)));
}

bool holds_pointer(const llvm::DIType* type) {
  type = underlying(type);
  const auto* const composite = llvm::dyn_cast<llvm::DICompositeType>(type);
  if (composite == nullptr) return is_pointer(type);
  if (composite->getTag() == dwarf::DW_TAG_array_type) return holds_pointer(composite->getBaseType());
  return llvm::any_of(members_of(*composite),
                      [](auto* member) { return holds_pointer(member->getBaseType()); });
}

bool is_empty(const llvm::DIType* type) {
  const auto* const record = llvm::dyn_cast<llvm::DICompositeType>(underlying(type));
  return record != nullptr && bytes_in(record) <= 1 && layout_of(record).scalars.empty();
}

SourcePosition position_of(const llvm::DIType& type) { return {full_path(type), type.getLine(), 0}; }

/// How a part of the closure is reached.
struct Path {
  std::string users;    ///< The user's own members on the way.
  std::string library;  ///< The last of the library's after those.
  SourcePosition position;
  std::uint32_t offset = 0;

  [[nodiscard]] Path to(const llvm::DIDerivedType& member, bool is_librarys) const {
    Path path = *this;
    path.offset += member.getOffsetInBits() / 8;
    if (member.getName().empty()) return path;
    if (is_librarys) {
      path.library = member.getName().trim('_');
    } else {
      path.users += (users.empty() ? "" : ".") + member.getName().str();
      path.library.clear();
      path.position = position_of(member);
    }
    return path;
  }

  [[nodiscard]] std::string pointer_name() const { return users.empty() ? library : users; }
  [[nodiscard]] std::string value_name() const { return library.empty() ? users : ""; }
};

/// Makes a parameter of each pointer, and of each largest part that holds none.
class ClosureReader {
 public:
  explicit ClosureReader(KernelDescription& kernel)
      : parameters_(kernel.signature.parameters), traits_(kernel.traits) {}

  void read(const llvm::DIType* declared, const Path& path) {
    const llvm::DIType* const type = underlying(declared);
    const auto* const composite = llvm::dyn_cast<llvm::DICompositeType>(type);
    if (is_pointer(type)) {
      traits_.has_raw_pointers = true;
      add_pointer(ParameterKind::buffer, pointee_of(type), path);
    } else if (composite == nullptr || !read_parts(*composite, path)) {
      add_value(declared, path);
    }
  }

 private:
  /// False if it is to stay in one piece.
  bool read_parts(const llvm::DICompositeType& type, const Path& path) {
    if (read_handle(type, path)) return true;
    if (type.getTag() == dwarf::DW_TAG_union_type) return false;
    if (type.getTag() == dwarf::DW_TAG_array_type) return read_elements(type, path);
    // The library's closures, and the user's outermost, are always opened.
    const bool is_view = llvm::is_contained({"BufferView", "LocalView"}, library_name(&type));
    if (!holds_pointer(&type) && (!path.users.empty() || bytes_in(&type) <= 1)) return false;
    if (is_view) traits_.accessors.push_back({.pointer = parameters_.size()});
    for (const llvm::DIDerivedType* member : members_of(type)) {
      if (member->isBitField()) continue;
      Path inner = path.to(*member, is_from_library(&type));
      if (is_view && parameters_.size() == traits_.accessors.back().pointer) inner.library = path.library;
      if (is_view) note_part(member->getName());
      if (is_view && !holds_pointer(member->getBaseType()))
        add_value(member->getBaseType(), inner);
      else
        read(member->getBaseType(), inner);
    }
    return true;
  }

  void note_part(llvm::StringRef member) {
    AccessorParts& parts = traits_.accessors.back();
    if (member == "range") parts.range = parameters_.size();
    if (member == "extent") parts.extent = parameters_.size();
    if (member == "offset") parts.offset = parameters_.size();
  }

  bool read_elements(const llvm::DICompositeType& array, const Path& path) {
    const std::uint32_t stride = bytes_in(array.getBaseType());
    if (!holds_pointer(&array) || bytes_in(&array) > most_named_elements * stride) return false;
    for (std::uint32_t index = 0; index * stride < bytes_in(&array); ++index) {
      Path element = path;
      element.users += fmt::format("[{}]", index);
      element.offset += index * stride;
      read(array.getBaseType(), element);
    }
    return true;
  }

  /// Reads one of the classes of include/sycl/sycl/detail/device.hpp, if that is what it is.
  bool read_handle(const llvm::DICompositeType& type, const Path& path) {
    const llvm::StringRef name = library_name(&type);
    const llvm::DITemplateParameterArray arguments = type.getTemplateParams();
    if (name == "GlobalPointer") {
      add_pointer(ParameterKind::buffer, type_argument(arguments, 0), path);
    } else if (name == "LocalPointer") {
      add_pointer(ParameterKind::shared, type_argument(arguments, 0), path).space = Space::shared;
    } else if (name == "ImagePointer") {
      add_image(arguments, path);
    } else if (name == "SpecializationPointer") {
      traits_.constants = parameters_.size();
      add_pointer(ParameterKind::buffer, nullptr, path);
    } else {
      return false;
    }
    return true;
  }

  void add_image(llvm::DITemplateParameterArray arguments, const Path& path) {
    constexpr std::array shapes{ImageShape::line, ImageShape::plane, ImageShape::volume};
    Parameter& image = add_pointer(ParameterKind::image, type_argument(arguments, 0), path);
    image.element = texel_of(image.element.scalars.at(0).type);
    image.image_shape = shapes.at(number_argument(arguments, 1) - 1);
    if (number_argument(arguments, 3) != 0)
      image.image_access = number_argument(arguments, 2) != 0 ? ImageAccess::read_write : ImageAccess::write;
  }

  Parameter& add_pointer(ParameterKind kind, const llvm::DIType* pointee, const Path& path) {
    const std::string spelling = spelling_of(pointee) + " *";
    return parameters_.emplace_back(Parameter{.name = path.pointer_name(),
                                              .type_name = spelling,
                                              .spelling = spelling,
                                              .kind = kind,
                                              .space = Space::global,
                                              .offset = path.offset,
                                              .size = sizeof(std::uint64_t),
                                              .element = layout_of(pointee),
                                              .is_const = is_const(pointee),
                                              .position = path.position});
  }

  void add_value(const llvm::DIType* type, const Path& path) {
    if (bytes_in(type) == 0 || is_empty(type)) return;
    traits_.has_raw_pointers |= holds_pointer(type);
    parameters_.push_back({.name = path.value_name(),
                           .type_name = spelling_of(type),
                           .spelling = spelling_of(type),
                           .offset = path.offset,
                           .size = bytes_in(type),
                           .element = layout_of(type),
                           .position = path.position});
  }

  std::vector<Parameter>& parameters_;
  KernelTraits& traits_;
};

std::string name_of(const llvm::DIType* name_class, const llvm::DIType* function,
                    const SourcePosition& place) {
  if (name_class != nullptr && library_name(name_class) != "Unnamed") return spelling_of(name_class);
  if (!function->getName().empty()) return function->getName().str();
  return fmt::format("lambda at {}:{}", std::filesystem::path(place.file).filename().string(), place.line);
}

void read_marks(const llvm::Function& function, KernelDescription& kernel) {
  const std::vector sides = numbers_of(function, mark::group_size);
  if (!sides.empty() && sides.size() <= 3) {
    // SYCL 1.2.1 gives three sides in any case.
    Dim3& size = kernel.signature.required_group_size.emplace(Dim3{1, 1, 1});
    const bool is_padded =
        std::all_of(sides.begin() + std::min<std::size_t>(sides.size(), kernel.traits.dimensions),
                    sides.end(), [](std::uint64_t side) { return side == 1; });
    const std::size_t count =
        is_padded ? std::min<std::size_t>(sides.size(), kernel.traits.dimensions) : sides.size();
    std::reverse_copy(sides.begin(), sides.begin() + count, size.begin());
  }
  for (const std::uint64_t lanes : numbers_of(function, mark::subgroup_size))
    kernel.signature.required_subgroup_size = lanes;
  llvm::append_range(kernel.traits.aspects, numbers_of(function, mark::aspects));
}

void read_marks_under(const llvm::Function& entry, KernelDescription& kernel) {
  llvm::SetVector<const llvm::Function*> called;
  called.insert(&entry);
  for (std::size_t next = 0; next < called.size(); ++next) {
    read_marks(*called[next], kernel);
    for (const llvm::Instruction& instruction : llvm::instructions(*called[next]))
      if (const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call != nullptr && call->getCalledFunction() != nullptr)
        called.insert(call->getCalledFunction());
  }
}

}  // namespace

KernelDescription describe_kernel(const llvm::Function& entry) {
  if (entry.getSubprogram() == nullptr || entry.getSubprogram()->getTemplateParams().size() != 5)
    throw std::runtime_error("a kernel was built without debug information");
  const llvm::DITemplateParameterArray arguments = entry.getSubprogram()->getTemplateParams();
  const llvm::DIType* const function = underlying(type_argument(arguments, 1));
  const llvm::DIType* const closure = type_argument(arguments, 4);
  const SourcePosition position = position_of(*function);

  KernelDescription kernel{
      .signature = {.name = name_of(type_argument(arguments, 0), function, position),
                    .symbol = entry.getName().str(),
                    .position = position,
                    .argument_bytes = bytes_in(closure)},
      .traits = {.form = static_cast<KernelForm>(number_argument(arguments, 2)),
                 .dimensions = static_cast<std::uint32_t>(number_argument(arguments, 3))}};
  // The work-items of a plain range cannot tell how they are grouped.
  kernel.signature.allows_non_uniform_groups = kernel.traits.form == KernelForm::range;
  ClosureReader(kernel).read(closure, {.position = position});
  read_marks_under(entry, kernel);
  return kernel;
}

}  // namespace gridsan::sycl
