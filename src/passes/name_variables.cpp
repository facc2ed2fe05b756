#include "passes/name_variables.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "ir/address_spaces.hpp"
#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"
#include "passes/resolve_calls.hpp"

namespace gridsan {
namespace {

const llvm::DIGlobalVariable* debug_info_of(const llvm::GlobalVariable& variable) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> entries;
  variable.getDebugInfo(entries);
  return entries.empty() ? nullptr : entries.front()->getVariable();
}

class VariableNamer {
 public:
  VariableNamer(llvm::Module& module, KernelInfo& info) : layout_(module.getDataLayout()), info_(info) {
    for (const llvm::GlobalVariable& variable : module.globals())
      numbers_.try_emplace(&variable, numbers_.size());
  }

  void name(llvm::GlobalVariable& variable) {
    llvm::convertUsersOfConstantsToInstructions(&variable);
    std::vector<llvm::Use*> uses;
    for (llvm::Use& use : variable.uses()) {
      const auto* const user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
      if (user != nullptr && !is_pure(*user->getFunction())) uses.push_back(&use);
    }
    if (uses.empty()) return;

    const std::size_t index = add_object(describe(variable));
    if (info_.objects[index].space != Space::shared) reached_.insert(&variable);
    llvm::DenseMap<llvm::Function*, llvm::Value*> markers;
    for (llvm::Use* use : uses) {
      llvm::Function* const function = llvm::cast<llvm::Instruction>(use->getUser())->getFunction();
      llvm::Value*& marker = markers[function];
      if (marker == nullptr) {
        llvm::IRBuilder<> builder(&*function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        marker = call_intrinsic(builder, Intrinsic::object, variable.getType(), builder.getInt32(index));
      }
      use->set(marker);
    }
  }

  void add_variable(const llvm::GlobalVariable& variable) { reached_.insert(&variable); }

  void record_contents() {
    // Writing one out may reach others.
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      const llvm::GlobalVariable& variable = *reached_[next];
      const ObjectInfo object = describe(variable);
      ProgramVariable record{.number = object.index,
                             .name = object.name,
                             .declared = object.declared,
                             .is_constant = object.space == Space::constant,
                             .size = object.size};
      if (!variable.hasInitializer()) throw std::runtime_error("`" + object.name + "` is never defined");
      write(*variable.getInitializer(), 0, record);
      info_.variables.push_back(std::move(record));
    }
  }

 private:
  std::size_t add_object(const ObjectInfo& object) {
    if (object.source == ObjectInfo::Source::dynamic_shared) {
      const auto known = std::ranges::find(info_.objects, object.source, &ObjectInfo::source);
      if (known != info_.objects.end()) return known - info_.objects.begin();
    }
    info_.objects.push_back(object);
    return info_.objects.size() - 1;
  }

  [[nodiscard]] ObjectInfo describe(const llvm::GlobalVariable& variable) const {
    const bool is_shared = variable.getAddressSpace() == address_space::shared;
    const bool is_constant = (variable.isConstant() && !variable.isExternallyInitialized()) ||
                             variable.getAddressSpace() == address_space::constant;
    ObjectInfo object{.source = ObjectInfo::Source::program_variable,
                      .index = numbers_.lookup(&variable),
                      .space = is_constant ? Space::constant : Space::global,
                      .size = layout_.getTypeAllocSize(variable.getValueType()),
                      .element_bytes = element_bytes(variable.getValueType(), layout_)};
    if (is_shared) {
      object.source =
          variable.isDeclaration() ? ObjectInfo::Source::dynamic_shared : ObjectInfo::Source::shared_variable;
      object.space = Space::shared;
    }
    if (variable.isDeclaration()) {
      object.name = llvm::demangle(variable.getName());
      object.size = 0;
    }
    if (const llvm::DIGlobalVariable* const debug = debug_info_of(variable)) {
      object.name = debug->getName();
      object.declared = position_of(*debug);
    }
    return object;
  }

  void write(const llvm::Constant& value, std::uint64_t offset, ProgramVariable& record) {
    if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value)) return;
    llvm::Type* const type = value.getType();
    if (const auto* const data = llvm::dyn_cast<llvm::ConstantDataSequential>(&value)) {
      write_bytes(data->getRawDataValues().data(), data->getRawDataValues().size(), offset, record);
    } else if (type->isAggregateType() || type->isVectorTy()) {
      auto* const structure = llvm::dyn_cast<llvm::StructType>(type);
      for (unsigned index = 0; const llvm::Constant* element = value.getAggregateElement(index); ++index) {
        write(*element,
              offset + (structure != nullptr ? layout_.getStructLayout(structure)->getElementOffset(index)
                                             : index * layout_.getTypeAllocSize(element->getType())),
              record);
      }
    } else {
      const llvm::APInt bits = bits_of(value, offset, record);
      write_bytes(bits.getRawData(), layout_.getTypeStoreSize(type), offset, record);
    }
  }

  llvm::APInt bits_of(const llvm::Constant& scalar, std::uint64_t offset, ProgramVariable& record) {
    if (const auto* const integer = llvm::dyn_cast<llvm::ConstantInt>(&scalar)) return integer->getValue();
    if (const auto* const real = llvm::dyn_cast<llvm::ConstantFP>(&scalar))
      return real->getValue().bitcastToAPInt();
    if (const auto* const cast = llvm::dyn_cast<llvm::ConstantExpr>(&scalar);
        cast != nullptr && cast->isCast())
      return bits_of(*cast->getOperand(0), offset, record).zextOrTrunc(64);
    llvm::APInt addend(64, 0);
    const llvm::Value* const base = scalar.getType()->isPointerTy()
                                        ? scalar.stripAndAccumulateConstantOffsets(layout_, addend, true)
                                        : nullptr;
    const auto* const target = llvm::dyn_cast_or_null<llvm::GlobalVariable>(base);
    if (target == nullptr)
      throw std::runtime_error("the initialiser of `" + record.name + "` is too complex");
    reached_.insert(target);
    record.pointers.push_back({offset, numbers_.lookup(target)});
    return addend;
  }

  static void write_bytes(const void* bytes, std::size_t size, std::uint64_t offset,
                          ProgramVariable& record) {
    record.contents.resize(record.size);
    std::memcpy(record.contents.data() + offset, bytes, size);
  }

  const llvm::DataLayout& layout_;
  KernelInfo& info_;
  llvm::DenseMap<const llvm::GlobalVariable*, std::uint64_t> numbers_;
  llvm::SetVector<const llvm::GlobalVariable*> reached_;
};

}  // namespace

void name_variables(llvm::Module& module, KernelInfo& info) {
  VariableNamer namer(module, info);
  for (llvm::GlobalVariable& variable : module.globals()) namer.name(variable);
  namer.record_contents();
}

std::vector<ProgramVariable> describe_variable(llvm::Module& module, const std::string& symbol) {
  const llvm::GlobalVariable* const variable = module.getNamedGlobal(symbol);
  if (variable == nullptr || variable->getAddressSpace() == address_space::shared) return {};
  number_functions(module);
  KernelInfo info;
  VariableNamer namer(module, info);
  namer.add_variable(*variable);
  namer.record_contents();
  return std::move(info.variables);
}

}  // namespace gridsan
