#include "passes/name_objects.hpp"

#include <llvm/IR/InstIterator.h>

#include <map>

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"
#include "passes/object_tracer.hpp"

namespace gridsan {
namespace {

void replace_by_object(llvm::Instruction& pointer, std::size_t index) {
  llvm::IRBuilder<> builder(&pointer);
  pointer.replaceAllUsesWith(
      call_intrinsic(builder, Intrinsic::object, pointer.getType(), builder.getInt32(index)));
  pointer.eraseFromParent();
}

ObjectInfo describe_local(const llvm::AllocaInst& local, KernelResources& resources) {
  const llvm::DataLayout& layout = local.getDataLayout();
  ObjectInfo object{.source = ObjectInfo::Source::private_variable,
                    .index = resources.private_bytes,
                    .space = Space::thread,
                    .size = local.getAllocationSize(layout).value_or(llvm::TypeSize::getZero()),
                    .element_bytes = element_bytes(local.getAllocatedType(), layout)};
  if (const llvm::DILocalVariable* const variable = variable_of(local)) {
    object.name = variable->getName();
    object.declared = position_of(*variable);
  }
  resources.private_bytes =
      llvm::SaturatingAdd(resources.private_bytes, llvm::alignTo(object.size, sizeof(Origin)));
  return object;
}

const Parameter& parameter_at(const KernelSignature& kernel, std::uint64_t offset) {
  return *llvm::find_if(llvm::reverse(kernel.parameters),
                        [&](const Parameter& parameter) { return parameter.offset <= offset; });
}

ObjectInfo describe_argument(const Parameter& parameter, std::uint64_t offset) {
  const bool is_field = parameter.kind == ParameterKind::value;
  return {.source = ObjectInfo::Source::argument,
          .index = offset,
          .space = parameter.kind == ParameterKind::shared ? Space::shared : Space::global,
          .name = parameter.name,
          .declared = parameter.position,
          .element_bytes = is_field ? 0 : parameter.element.size};
}

}  // namespace

void name_objects(llvm::Function& step, const KernelSignature& kernel, KernelInfo& info) {
  std::map<std::uint64_t, std::size_t> arguments;
  const auto argument_at = [&](std::uint64_t offset) {
    const auto [entry, is_new] = arguments.try_emplace(offset, info.objects.size());
    if (is_new) info.objects.push_back(describe_argument(parameter_at(kernel, offset), offset));
    return entry->second;
  };
  for (const Parameter& parameter : kernel.parameters)
    if (parameter.kind != ParameterKind::value && parameter.kind != ParameterKind::sampler)
      argument_at(parameter.offset);

  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(step))) {
    if (const auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      info.objects.push_back(describe_local(*local, info.resources));
      replace_by_object(instruction, info.objects.size() - 1);
    } else if (llvm::isa<llvm::LoadInst>(instruction) && instruction.getType()->isPointerTy()) {
      const std::optional<std::uint64_t> offset = argument_offset(instruction, info);
      if (offset && parameter_at(kernel, *offset).kind != ParameterKind::sampler)
        replace_by_object(instruction, argument_at(*offset));
    }
  }
  for (const ObjectInfo& object : info.objects)
    if (object.source == ObjectInfo::Source::shared_variable)
      info.resources.shared_bytes = llvm::SaturatingAdd(info.resources.shared_bytes, object.size);
}

}  // namespace gridsan
