// Launching kernels. The geometry is the launch validator's to judge; this checks the arguments.
#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>

#include "api/opencl/call.hpp"
#include "api/opencl/kernel.hpp"
#include "api/opencl/mapping.hpp"
#include "api/opencl/platform.hpp"
#include "api/opencl/sampler.hpp"
#include "api/opencl/svm.hpp"

namespace gridsan::opencl {
namespace {

cl_int error_code(LaunchFault fault) {
  switch (fault) {
    case LaunchFault::dimensions: return CL_INVALID_WORK_DIMENSION;
    case LaunchFault::empty_grid:
    case LaunchFault::grid_too_large: return CL_INVALID_GLOBAL_WORK_SIZE;
    case LaunchFault::offset_too_large: return CL_INVALID_GLOBAL_OFFSET;
    case LaunchFault::empty_group:
    case LaunchFault::group_too_large:
    case LaunchFault::group_not_as_required:
    case LaunchFault::group_over_bound:
    case LaunchFault::subgroup_size:
    case LaunchFault::threads_not_countable:
    case LaunchFault::id_too_narrow:
    case LaunchFault::not_divisible: return CL_INVALID_WORK_GROUP_SIZE;
    case LaunchFault::group_side_too_large: return CL_INVALID_WORK_ITEM_SIZE;
    case LaunchFault::not_all_resident:
    case LaunchFault::shared_memory:
    case LaunchFault::private_memory: break;
  }
  return CL_OUT_OF_RESOURCES;
}

LaunchShape read_shape(cl_uint dimensions, const size_t* offset, const size_t* threads, const size_t* group) {
  LaunchShape shape{.dimensions = dimensions};
  if (dimensions > shape.threads.size()) return shape;
  if (offset != nullptr) std::copy_n(offset, dimensions, shape.offset.begin());
  if (group != nullptr) std::copy_n(group, dimensions, shape.group_size.emplace(Dim3{1, 1, 1}).begin());
  if (threads != nullptr)
    std::copy_n(threads, dimensions, shape.threads.begin());
  else
    shape.threads[0] = 0;
  return shape;
}

[[noreturn]] void refuse_launch(const Kernel& kernel, cl_int code, Misuse misuse) {
  misuse.kind = Kind::invalid_launch;
  misuse.kernel = kernel.signature().name;
  refuse(code, std::move(misuse));
}

/// A kernel's arguments as they are now, in the form that a launch takes.
struct Binding {
  Arguments arguments;
  std::vector<Box> memory;  ///< What the kernel is given, each named after its parameter.
};

/// What a parameter that is not a value has in the argument block.
std::uint64_t bind_reference(Binding& binding, const Kernel& kernel, cl_uint argument,
                             const ArgumentValue& value) {
  const Parameter& parameter = kernel.parameter(argument);
  if (const auto* array = std::get_if<LocalBytes>(&value)) {
    binding.arguments.shared_bytes[argument] = array->size;
    return 0;
  }
  if (const auto* sampler = std::get_if<cl_sampler>(&value))
    return live<Sampler>(*sampler, kernel.describe_argument(argument))->bits();
  if (const auto* svm = std::get_if<SvmPointer>(&value)) {
    // Programs carve one allocation into many arrays, so only a map that covers the pointer conflicts.
    if (const auto allocation = find_live_svm(svm->pointer))
      binding.memory.push_back(svm_box(*allocation, svm->pointer, parameter.name, 1));
    return std::bit_cast<std::uintptr_t>(svm->pointer);
  }
  const auto object = memory_argument(kernel, argument, std::get<cl_mem>(value));
  const std::uint64_t constant_bytes = simulator().profile().constant_bytes;
  if (parameter.space == Space::constant && object->size() > constant_bytes)
    refuse_launch(kernel, CL_OUT_OF_RESOURCES,
                  {.message = fmt::format("{} is given {} bytes, but a constant buffer can have {}",
                                          kernel.describe_argument(argument), object->size(), constant_bytes),
                   .mentions = {kernel.declaration(argument), {object->created(), "created here"}},
                   .help = "declare it `global const`, or pass a sub-buffer"});
  binding.memory.push_back(whole_box(*object, parameter.name));
  return object->memory->address;
}

Binding bind_arguments(const Kernel& kernel) {
  const std::uint32_t block_bytes = kernel.signature().argument_bytes;
  if (block_bytes > limits::parameter_bytes)
    refuse_launch(
        kernel, CL_OUT_OF_RESOURCES,
        {.message = fmt::format("the kernel's arguments take {} bytes, but the device has room for {}",
                                block_bytes, limits::parameter_bytes),
         .help = "pass large structures in a buffer"});
  const std::vector<ArgumentValue> values = kernel.arguments.copy();
  Binding binding;
  binding.arguments.block.resize(block_bytes);
  binding.arguments.shared_bytes.resize(values.size());
  for (cl_uint argument = 0; argument < values.size(); ++argument) {
    if (std::holds_alternative<std::monostate>(values[argument]))
      refuse_launch(kernel, CL_INVALID_KERNEL_ARGS,
                    {.message = kernel.describe_argument(argument) + " has not been set",
                     .mentions = {kernel.declaration(argument)}});
    std::byte* const target = &binding.arguments.block.at(kernel.parameter(argument).offset);
    if (const auto* bytes = std::get_if<std::vector<std::byte>>(&values[argument])) {
      std::ranges::copy(*bytes, target);
    } else {
      const std::uint64_t word = bind_reference(binding, kernel, argument, values[argument]);
      std::memcpy(target, &word, sizeof word);
    }
  }
  return binding;
}

void enqueue_launch(Enqueue enqueue, cl_kernel handle, const LaunchShape& shape) {
  const auto kernel = live_in<Kernel>(enqueue.context(), handle, "kernel");
  Binding binding = bind_arguments(*kernel);
  auto prepared = simulator().prepare_launch(kernel->executable, kernel->index, shape,
                                             std::move(binding.arguments), enqueue.caller());
  if (const auto* fault = std::get_if<LaunchFault>(&prepared)) decline(error_code(*fault));

  auto& launch = std::get<LaunchCommand>(prepared);
  std::vector<std::function<void()>> later_checks;
  for (const Box& box : binding.memory) {
    launch.held.push_back(box.place.memory);
    if (auto check = check_unmapped_for_kernel(enqueue, box, kernel->signature().name))
      later_checks.push_back(std::move(check));
  }
  enqueue.submit(std::move(launch));
  for (const auto& check : later_checks) check();
}

}  // namespace

extern "C" {

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t* global_work_offset, const size_t* global_work_size,
                              const size_t* local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    enqueue_launch(
        {command_queue, CL_COMMAND_NDRANGE_KERNEL, num_events_in_wait_list, event_wait_list, event}, kernel,
        read_shape(work_dim, global_work_offset, global_work_size, local_work_size));
  });
}

cl_int clEnqueueTask(cl_command_queue command_queue, cl_kernel kernel, cl_uint num_events_in_wait_list,
                     const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    enqueue_launch({command_queue, CL_COMMAND_TASK, num_events_in_wait_list, event_wait_list, event}, kernel,
                   {.group_size = Dim3{1, 1, 1}});
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
