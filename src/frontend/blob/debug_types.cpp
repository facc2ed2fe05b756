#include "frontend/blob/debug_types.hpp"

#include <llvm/BinaryFormat/Dwarf.h>

#include "ir/flattening.hpp"

namespace gridsan {
namespace {

namespace dwarf = llvm::dwarf;

const llvm::DIType* base_of(const llvm::DIType* type) {
  if (const auto* derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type)) return derived->getBaseType();
  const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
  return composite != nullptr ? composite->getBaseType() : nullptr;
}

/// Whether the type holds just what its base does.
bool is_alias(const llvm::DIType* type) {
  if (type == nullptr) return false;
  // One that is only declared has a size, but no base.
  if (type->getTag() == dwarf::DW_TAG_enumeration_type) return base_of(type) != nullptr;
  return llvm::is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
                             dwarf::DW_TAG_restrict_type, dwarf::DW_TAG_atomic_type},
                            type->getTag());
}

ScalarType scalar_type(const llvm::DIType& type) {
  const auto* basic = llvm::dyn_cast<llvm::DIBasicType>(&type);
  const bool is_float = basic != nullptr && basic->getEncoding() == dwarf::DW_ATE_float;
  const bool is_signed = basic != nullptr && basic->getSignedness() == llvm::DIBasicType::Signedness::Signed;
  return scalar_of(bytes_in(&type), is_float, is_signed);
}

class Flattener {
 public:
  std::vector<ValueLayout::Scalar> scalars_of(const llvm::DIType* type) && {
    add(type, 0);
    return std::move(scalars_);
  }

 private:
  void add(const llvm::DIType* type, std::uint32_t offset) {
    type = underlying(type);
    if (bytes_in(type) == 0 || scalars_.size() >= most_scalars) return;
    const auto* composite = llvm::dyn_cast<llvm::DICompositeType>(type);
    if (type->getName() == "__half") {
      scalars_.push_back({offset, ScalarType::f16});
    } else if (type->getName() == "__nv_bfloat16") {
      scalars_.push_back({offset, ScalarType::bf16});
    } else if (composite == nullptr || composite->getTag() == dwarf::DW_TAG_enumeration_type) {
      for (std::uint32_t word = 0; word < bytes_in(type); word += 8)
        scalars_.push_back({offset + word, scalar_type(*type)});
    } else if (composite->getTag() == dwarf::DW_TAG_array_type) {
      add_elements(*composite, offset);
    } else {
      add_members(*composite, offset);
    }
  }

  void add_elements(const llvm::DICompositeType& array, std::uint32_t offset) {
    const std::uint32_t stride = bytes_in(array.getBaseType());
    for (std::uint32_t at = 0; stride != 0 && at < bytes_in(&array) && scalars_.size() < most_scalars;
         at += stride)
      add(array.getBaseType(), offset + at);
  }

  void add_members(const llvm::DICompositeType& record, std::uint32_t offset) {
    std::vector<const llvm::DIDerivedType*> members = members_of(record);
    if (record.getTag() == dwarf::DW_TAG_union_type && !members.empty())
      members = {
          *std::ranges::max_element(members, {}, [](auto* each) { return bytes_in(each->getBaseType()); })};
    for (const llvm::DIDerivedType* member : members) {
      const std::uint32_t start = offset + (member->getOffsetInBits() / 8);
      if (member->isBitField())
        add_bytes(start, offset + llvm::divideCeil(member->getOffsetInBits() + member->getSizeInBits(), 8));
      else
        add(member->getBaseType(), start);
    }
  }

  void add_bytes(std::uint32_t start, std::uint32_t end) {
    for (std::uint32_t at = start; at < end; ++at)
      if (scalars_.empty() || scalars_.back().offset < at) scalars_.push_back({at, ScalarType::u8});
  }

  std::vector<ValueLayout::Scalar> scalars_;
};

std::string with_suffix(std::string text, std::string_view suffix) {
  return text.append(text.ends_with('*') ? "" : " ").append(suffix);
}

std::string qualified(const llvm::DIType* base, const std::string& qualifier) {
  const std::string text = spelling_of(base);
  return text.ends_with('*') ? text + qualifier : qualifier + " " + text;
}

}  // namespace

const llvm::DIType* underlying(const llvm::DIType* type) {
  while (is_alias(type)) type = base_of(type);
  return type;
}

std::uint32_t bytes_in(const llvm::DIType* type) {
  type = underlying(type);
  return type != nullptr ? type->getSizeInBits() / 8 : 0;
}

std::vector<const llvm::DIDerivedType*> members_of(const llvm::DICompositeType& record) {
  std::vector<const llvm::DIDerivedType*> members;
  for (const llvm::DINode* element : record.getElements()) {
    const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(element);
    if (member != nullptr && !member->isStaticMember() && !member->isVirtual() &&
        llvm::is_contained({dwarf::DW_TAG_member, dwarf::DW_TAG_inheritance}, member->getTag()))
      members.push_back(member);
  }
  return members;
}

std::string spelling_of(const llvm::DIType* type) {
  if (type == nullptr) return "void";
  switch (type->getTag()) {
    case dwarf::DW_TAG_pointer_type: return with_suffix(spelling_of(base_of(type)), "*");
    case dwarf::DW_TAG_reference_type: return with_suffix(spelling_of(base_of(type)), "&");
    case dwarf::DW_TAG_array_type: return spelling_of(base_of(type)) + "[]";
    case dwarf::DW_TAG_const_type: return qualified(base_of(type), "const");
    case dwarf::DW_TAG_volatile_type: return qualified(base_of(type), "volatile");
    case dwarf::DW_TAG_restrict_type: return spelling_of(base_of(type));
    default: return type->getName().empty() ? "auto" : type->getName().str();
  }
}

const llvm::DIType* pointee_of(const llvm::DIType* type) { return base_of(underlying(type)); }

bool is_const(const llvm::DIType* type) {
  for (; is_alias(type); type = base_of(type))
    if (type->getTag() == dwarf::DW_TAG_const_type) return true;
  return false;
}

ValueLayout layout_of(const llvm::DIType* type) {
  if (bytes_in(type) == 0) return {1, {{0, ScalarType::u8}}};
  return {bytes_in(type), Flattener().scalars_of(type)};
}

}  // namespace gridsan
