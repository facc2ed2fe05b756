// From a closure and a shape to a launch.
#include <algorithm>
#include <atomic>
#include <cstring>
#include <set>
#include <sycl/host/device.hpp>

#include "api/common/pitches.hpp"
#include "api/sycl/group.hpp"
#include "api/sycl/host_watch.hpp"

namespace sycl::detail {
namespace {

using gridsan::LaunchFault;
using gridsan::Parameter;
using gridsan::ParameterKind;
using Form = gridsan::sycl::KernelForm;

static_assert(static_cast<int>(Form::range) == static_cast<int>(KernelForm::range) &&
              static_cast<int>(Form::nd_range) == static_cast<int>(KernelForm::nd_range));

std::uint64_t pointer_in(const gridsan::Arguments& arguments, const Parameter& parameter) {
  std::uint64_t address = 0;
  std::memcpy(&address, &arguments.block[parameter.offset], sizeof address);
  return address;
}

gridsan::LaunchShape shape_for(const LoadedKernel& kernel, const Shape& asked) {
  gridsan::LaunchShape shape{.dimensions = kernel.traits.dimensions};
  const auto reversed = [&](const std::size_t* numbers, gridsan::Dim3& axes) {
    std::reverse_copy(numbers, numbers + shape.dimensions, axes.begin());
  };
  reversed(asked.global, shape.threads);
  reversed(asked.offset, shape.offset);
  if (kernel.traits.form == Form::nd_range)
    reversed(asked.local, shape.group_size.emplace(gridsan::Dim3{1, 1, 1}));
  else
    shape.group_size = kernel.signature().required_group_size;
  return shape;
}

/// Gives each local accessor its size. The result is as in gridsan::sycl::Aliasing.
std::map<std::uint32_t, std::uint32_t> size_local_arrays(const LoadedKernel& kernel, const GroupRecord& group,
                                                         gridsan::Arguments& arguments) {
  std::map<std::uint64_t, std::uint32_t> originals;
  std::map<std::uint32_t, std::uint32_t> copies;
  for (const Parameter& parameter : kernel.signature().parameters) {
    std::uint64_t& bytes = arguments.shared_bytes.emplace_back();
    const std::uint64_t number =
        parameter.kind == ParameterKind::shared ? pointer_in(arguments, parameter) : 0;
    if (number == 0) continue;
    const auto array = group.local_bytes.find(number);
    if (kernel.traits.form != Form::nd_range || array == group.local_bytes.end())
      refuse(errc::kernel_argument, {.message = fmt::format("the local accessor `{}` {}", parameter.name,
                                                            array == group.local_bytes.end()
                                                                ? "belongs to another command group"
                                                                : "needs a kernel that has work-groups"),
                                     .help = "make it in this command group, and launch over an nd_range",
                                     .kernel = kernel.signature().name});
    if (const auto [original, is_first] = originals.emplace(number, parameter.offset); is_first)
      bytes = array->second;
    else
      copies[parameter.offset] = original->second;
  }
  return copies;
}

[[noreturn]] void throw_for(LaunchFault fault) {
  switch (fault) {
    case LaunchFault::not_divisible:
      throw_error(errc::nd_range, "the global size is no multiple of the work-group size");
    case LaunchFault::group_not_as_required:
      throw_error(errc::nd_range, "the work-group size is not the one that the kernel requires");
    case LaunchFault::shared_memory:
    case LaunchFault::private_memory:
      throw_error(errc::memory_allocation,
                  "the kernel needs more local or private memory than the device has");
    case LaunchFault::subgroup_size:
      throw_error(errc::kernel_not_supported, "the device lacks the sub-group size that the kernel requires");
    default: throw_error(errc::nd_range, "the device does not take a launch of this shape");
  }
}

void require_bound_accessors(const Launch& launch, const GroupRecord& group) {
  const gridsan::KernelSignature& signature = launch.kernel->signature();
  for (const gridsan::sycl::AccessorParts& accessor : launch.kernel->traits.accessors) {
    const Parameter& parameter = signature.parameters[accessor.pointer];
    if (!accessor.extent) continue;
    const auto storage = storage_at(pointer_to(pointer_in(launch.command.arguments, parameter)));
    if (!storage || std::ranges::count(group.requirements, storage, &Requirement::storage) != 0 ||
        !launch.command.program->accesses(launch.command.kernel, parameter))
      continue;
    refuse(errc::kernel_argument,
           {.message = fmt::format("the accessor `{}` is not bound to this command group", parameter.name),
            .help = "give the handler to its constructor, or call handler::require",
            .kernel = signature.name});
  }
}

std::set<const gridsan::Storage*> read_only_storages(const GroupRecord& group) {
  std::set<const gridsan::Storage*> storages;
  for (const Requirement& each : group.requirements) storages.insert(each.storage->memory->storage.get());
  for (const Requirement& each : group.requirements)
    if (each.writes) storages.erase(each.storage->memory->storage.get());
  return storages;
}

/// A footprint that may write is no proof until it has a touch.
void report_write(const gridsan::Footprint& footprint, const WatchedCommand& command) {
  const auto touches = footprint.touches || !footprint.recover ? footprint.touches : footprint.recover();
  if (!touches || touches->empty()) return;
  gridsan::Finding finding{
      .kind = Kind::invalid_access,
      .message = fmt::format("write to `{}`, which the command group has asked only to read", footprint.name),
      .location = footprint.locate(touches->front().site),
      .notes = {"other readers may run at the same time, and the write may never be copied back"},
      .help = "make the accessor with `read_write`",
      .kernel = command.kernel};
  finding.relate(command.caller, "launched here");
  simulator().report(std::move(finding));
}

Memory add_scratch(GroupRecord& group, std::size_t bytes) {
  Memory memory = simulator().allocate({.size = bytes, .created = group.caller});
  std::fill_n(memory->storage->data(), bytes, std::byte{0});
  memory->storage->mark_defined(0, bytes);
  group.kept.push_back(memory);
  return memory;
}

}  // namespace

void Commands::launch_entry(const void* entry, const void* closure, const Shape& shape) {
  std::optional<LaunchFault> fault;
  api_call(record_->call, [&] {
    const LoadedKernel* kernel = &load_kernel(entry);
    if (std::optional misuse = incompatibility(*kernel, record_->target))
      refuse(errc::kernel_not_supported, std::move(*misuse));
    const auto* const bytes = static_cast<const std::byte*>(closure);
    gridsan::Arguments arguments{.block = {bytes, bytes + kernel->signature().argument_bytes}};
    if (const std::map copies = size_local_arrays(*kernel, *record_, arguments); !copies.empty())
      kernel = &load_kernel(entry, copies);
    const gridsan::LaunchShape axes = shape_for(*kernel, shape);
    if (std::ranges::count(axes.threads, 0) != 0) return;
    auto verdict = simulator().prepare_launch(kernel->program, kernel->index, axes, std::move(arguments),
                                              record_->caller);
    if (auto* const command = std::get_if<gridsan::LaunchCommand>(&verdict))
      record_->steps.emplace_back(Launch{std::move(*command), kernel});
    else
      fault = std::get<LaunchFault>(verdict);
  });
  if (fault) throw_for(*fault);
}

void* Commands::add_local_array(std::size_t count, std::size_t element_bytes) {
  static std::atomic<std::uint64_t> arrays = 0;
  const std::uint64_t number = ++arrays;
  record_->local_bytes[number] = gridsan::multiply_add(count, element_bytes);
  return pointer_to(number);
}

Scratch Commands::scratch(std::size_t bytes) {
  Memory memory;
  api_call("submit", [&] { memory = add_scratch(*record_, bytes); });
  return {pointer_to(memory->address), memory->storage->data()};
}

gridsan::LaunchCommand complete(Launch launch, GroupRecord& group) {
  require_bound_accessors(launch, group);
  const gridsan::sycl::KernelTraits& traits = launch.kernel->traits;
  if (const std::vector<std::uint64_t>& table = group.constants.table();
      traits.constants && table.size() > 1) {
    const Memory memory = add_scratch(group, table.size() * sizeof table.front());
    std::memcpy(memory->storage->data(), table.data(), memory->size);
    const std::uint32_t offset = launch.kernel->signature().parameters[*traits.constants].offset;
    std::memcpy(&launch.command.arguments.block[offset], &memory->address, sizeof memory->address);
  }
  for (const Requirement& requirement : group.requirements)
    launch.command.held.push_back(requirement.storage->memory);
  launch.command.cannot_race = !traits.has_raw_pointers;
  launch.command.on_footprint =
      [command = WatchedCommand{group.call, group.caller, launch.kernel->signature().name},
       is_watched = traits.has_raw_pointers,
       read_only = read_only_storages(group)](const gridsan::Footprint& footprint) {
        if (is_watched) watch_launch(footprint, command);
        if (footprint.writes && read_only.contains(footprint.storage.get())) report_write(footprint, command);
      };
  return std::move(launch.command);
}

}  // namespace sycl::detail
