#include "frontend/cuda/describe_kernel.hpp"

#include <fmt/core.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/Module.h>

#include <cstdlib>
#include <memory>

#include "abi/parameters.hpp"
#include "frontend/blob/debug_types.hpp"

namespace gridsan::cuda {
namespace {

std::string name_of(const llvm::Function& kernel) {
  const llvm::DISubprogram* const description = kernel.getSubprogram();
  // The symbol may have gained a suffix.
  const std::string symbol = kernel.getName().split('.').first.split("__intern__").first.str();
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction())
    return description != nullptr ? description->getName().str() : symbol;
  const std::unique_ptr<char, decltype(&std::free)> text(demangler.getFunctionName(nullptr, nullptr),
                                                         std::free);
  std::string name = text.get();
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  for (std::size_t at = name.find(unnamed); at != std::string::npos; at = name.find(unnamed))
    name.erase(at, unnamed.size());
  return name;
}

const llvm::DbgVariableRecord* declaration_of(const llvm::Argument& argument) {
  for (const llvm::Instruction& instruction : argument.getParent()->getEntryBlock())
    for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange()))
      if (record.getVariable()->getArg() == argument.getArgNo() + 1) return &record;
  return nullptr;
}

llvm::Type* value_type(const llvm::Argument& argument) {
  return argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
}

Parameter describe_parameter(const llvm::Argument& argument) {
  const llvm::DataLayout& layout = argument.getParent()->getDataLayout();
  Parameter parameter{.name = fmt::format("_{}", argument.getArgNo() + 1),
                      .size = static_cast<std::uint32_t>(layout.getTypeAllocSize(value_type(argument)))};
  const llvm::DIType* type = nullptr;
  if (const llvm::DbgVariableRecord* const declaration = declaration_of(argument)) {
    const llvm::DILocalVariable& variable = *declaration->getVariable();
    if (!variable.getName().empty()) parameter.name = variable.getName();
    parameter.position = {variable.getFilename().str(), variable.getLine(),
                          declaration->getDebugLoc().getCol()};
    type = variable.getType();
  }
  parameter.type_name = parameter.spelling = spelling_of(type);
  if (value_type(argument)->isPointerTy()) {
    type = pointee_of(type);
    parameter.kind = ParameterKind::buffer;
    parameter.space = Space::global;
    parameter.is_const = is_const(type);
  }
  parameter.element = layout_of(type);
  return parameter;
}

}  // namespace

KernelSignature describe_kernel(const llvm::Function& kernel) {
  KernelSignature signature{.name = name_of(kernel), .symbol = kernel.getName().str()};
  if (const llvm::DISubprogram* const description = kernel.getSubprogram())
    signature.position = {description->getFilename().str(), description->getLine(), 0};
  if (const std::uint64_t bound = kernel.getFnAttributeAsParsedInteger("nvvm.maxntid"); bound != 0)
    signature.most_group_threads = bound;
  for (const llvm::Argument& argument : kernel.args()) {
    const llvm::Align natural = kernel.getDataLayout().getABITypeAlign(value_type(argument));
    const llvm::Align alignment =
        argument.hasByValAttr() ? argument.getParamAlign().value_or(natural) : natural;
    append_parameter(signature, describe_parameter(argument), alignment.value());
  }
  return signature;
}

}  // namespace gridsan::cuda
