// Queries about a kernel, its arguments, its groups and its subgroups.
#include <CL/cl_ext.h>

#include <cstring>

#include "api/opencl/call.hpp"
#include "api/opencl/kernel.hpp"
#include "api/opencl/platform.hpp"

namespace gridsan::opencl {
namespace {

Info kernel_info(const Kernel& kernel, cl_kernel_info name) {
  switch (name) {
    case CL_KERNEL_FUNCTION_NAME: return Info::text(kernel.signature().name);
    case CL_KERNEL_NUM_ARGS: return Info::of<cl_uint>(kernel.signature().parameters.size());
    case CL_KERNEL_REFERENCE_COUNT: return Info::of<cl_uint>(kernel.reference_count());
    case CL_KERNEL_CONTEXT: return Info::of<cl_context>(kernel.context->lend());
    case CL_KERNEL_PROGRAM: return Info::of<cl_program>(kernel.program->lend());
    case CL_KERNEL_ATTRIBUTES: return Info::text(kernel.signature().attributes);
    default: unknown_name();
  }
}

cl_kernel_arg_address_qualifier address_qualifier(const Parameter& parameter) {
  if (parameter.kind == ParameterKind::shared) return CL_KERNEL_ARG_ADDRESS_LOCAL;
  if (parameter.kind == ParameterKind::value || parameter.kind == ParameterKind::sampler)
    return CL_KERNEL_ARG_ADDRESS_PRIVATE;
  return parameter.space == Space::constant ? CL_KERNEL_ARG_ADDRESS_CONSTANT : CL_KERNEL_ARG_ADDRESS_GLOBAL;
}

cl_kernel_arg_access_qualifier access_qualifier(const Parameter& parameter) {
  if (parameter.kind != ParameterKind::image) return CL_KERNEL_ARG_ACCESS_NONE;
  if (parameter.image_access == ImageAccess::read_write) return CL_KERNEL_ARG_ACCESS_READ_WRITE;
  return parameter.image_access == ImageAccess::read ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                                                     : CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
}

cl_kernel_arg_type_qualifier type_qualifier(const Parameter& parameter) {
  cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
  if (parameter.kind != ParameterKind::buffer && parameter.kind != ParameterKind::shared) return qualifiers;
  if (parameter.is_const || parameter.space == Space::constant) qualifiers |= CL_KERNEL_ARG_TYPE_CONST;
  if (parameter.is_restrict) qualifiers |= CL_KERNEL_ARG_TYPE_RESTRICT;
  if (parameter.is_volatile) qualifiers |= CL_KERNEL_ARG_TYPE_VOLATILE;
  return qualifiers;
}

Info argument_info(const Parameter& parameter, cl_kernel_arg_info name) {
  switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return Info::of<cl_kernel_arg_address_qualifier>(address_qualifier(parameter));
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
      return Info::of<cl_kernel_arg_access_qualifier>(access_qualifier(parameter));
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      return Info::of<cl_kernel_arg_type_qualifier>(type_qualifier(parameter));
    case CL_KERNEL_ARG_TYPE_NAME: return Info::text(parameter.type_name);
    case CL_KERNEL_ARG_NAME: return Info::text(parameter.name);
    default: unknown_name();
  }
}

std::uint64_t local_bytes(const Kernel& kernel) {
  std::uint64_t bytes = kernel.executable->resources(kernel.index).shared_bytes;
  for (const ArgumentValue& value : kernel.arguments.copy())
    if (const auto* array = std::get_if<LocalBytes>(&value)) bytes = multiply_add(1, bytes, array->size);
  return bytes;
}

/// Programs launch with this size, so a size that the kernel requires is its largest.
std::size_t largest_group(const Kernel& kernel) {
  const std::uint64_t limit = simulator().profile().max_group_threads;
  const std::optional<Dim3>& required = kernel.signature().required_group_size;
  return required ? std::min(limit, volume(*required)) : limit;
}

Info group_info(const Kernel& kernel, cl_kernel_work_group_info name) {
  switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE: return Info::of<std::size_t>(largest_group(kernel));
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
      return Info::of<Dim3>(kernel.signature().required_group_size.value_or(Dim3{}));
    case CL_KERNEL_LOCAL_MEM_SIZE: return Info::of<cl_ulong>(local_bytes(kernel));
    case CL_KERNEL_PRIVATE_MEM_SIZE:
      return Info::of<cl_ulong>(kernel.executable->resources(kernel.index).private_bytes);
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return Info::of<std::size_t>(simulator().profile().subgroup_size);
    default: unknown_name();
  }
}

struct QueryInput {
  std::size_t size;
  const void* value;
};

std::size_t threads_in(QueryInput input) {
  require_pointer(input.value, "input_value");
  Dim3 sides{1, 1, 1};
  require(input.size > 0 && input.size <= sizeof sides && input.size % sizeof(std::size_t) == 0,
          CL_INVALID_VALUE, "`input_value_size` is {}, which is not that of one to three size_t", input.size);
  std::memcpy(sides.data(), input.value, input.size);
  return volume(sides);
}

std::size_t subgroups_in(std::size_t threads) {
  const std::size_t lanes = simulator().profile().subgroup_size;
  return (threads + lanes - 1) / lanes;
}

/// It has as many dimensions as the program left room for, and is all zeros if no group fits.
Info group_with_subgroups(const Kernel& kernel, QueryInput input, std::size_t capacity) {
  require(input.size == sizeof(std::size_t), CL_INVALID_VALUE,
          "`input_value_size` is {}, not that of a size_t", input.size);
  const DeviceProfile& profile = simulator().profile();
  const std::size_t count = threads_in(input);
  Dim3 sides{multiply_add(count, profile.subgroup_size), 1, 1};
  sides = kernel.signature().required_group_size.value_or(sides);
  if (count == 0 || sides[0] > profile.max_group_size[0] || volume(sides) > profile.max_group_threads ||
      subgroups_in(volume(sides)) != count)
    sides = {};
  const std::size_t dimensions = std::clamp<std::size_t>(capacity / sizeof(std::size_t), 1, sides.size());
  return Info::list<std::size_t>({sides.begin(), sides.begin() + dimensions});
}

Info subgroup_info(const Kernel& kernel, cl_kernel_sub_group_info name, QueryInput input,
                   std::size_t capacity) {
  switch (name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
      threads_in(input);
      return Info::of<std::size_t>(simulator().profile().subgroup_size);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: return Info::of<std::size_t>(subgroups_in(threads_in(input)));
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: return group_with_subgroups(kernel, input, capacity);
    case CL_KERNEL_MAX_NUM_SUB_GROUPS: return Info::of<std::size_t>(subgroups_in(largest_group(kernel)));
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS: return Info::of<std::size_t>(0);
    default: unknown_name();
  }
}

/// With one device, the program need not name it.
std::shared_ptr<Kernel> kernel_on(cl_kernel kernel, cl_device_id device) {
  if (device != nullptr) live<DeviceObject>(device, "device");
  return live<Kernel>(kernel, "kernel");
}

}  // namespace

extern "C" {

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info param_name, size_t param_value_size,
                       void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    kernel_info(*live<Kernel>(kernel, "kernel"), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint arg_indx, cl_kernel_arg_info param_name,
                          size_t param_value_size, void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    const auto object = live<Kernel>(kernel, "kernel");
    const Info info = argument_info(object->parameter(arg_indx), param_name);
    const Build build = object->program->build.copy();
    if (!build.binary || !build.binary->argument_info) decline(CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    info.reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param_name,
                                size_t param_value_size, void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    group_info(*kernel_on(kernel, device), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info param_name,
                               size_t input_value_size, const void* input_value, size_t param_value_size,
                               void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    const auto object = kernel_on(kernel, device);
    if (!offers_subgroups()) decline(CL_INVALID_OPERATION);
    subgroup_info(*object, param_name, {input_value_size, input_value}, param_value_size)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
