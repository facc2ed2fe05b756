// Making kernels and setting their arguments.
#include "api/opencl/kernel.hpp"

#include <algorithm>
#include <cstring>

#include "api/opencl/call.hpp"
#include "api/opencl/image.hpp"
#include "api/opencl/platform.hpp"
#include "api/opencl/sampler.hpp"
#include "support/text.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

std::shared_ptr<Kernel> make_kernel(const std::shared_ptr<ProgramObject>& program,
                                    const std::shared_ptr<Program>& executable, std::size_t index) {
  auto kernel = std::make_shared<Kernel>();
  kernel->context = program->context;
  kernel->program = program;
  kernel->attachment = program->attachment;
  kernel->executable = executable;
  kernel->index = index;
  kernel->arguments.lock()->resize(kernel->signature().parameters.size());
  return kernel;
}

[[noreturn]] void refuse_argument(const Kernel& kernel, cl_uint argument, cl_int code, std::string_view what,
                                  std::string help, const LazyLocation& created = {}) {
  refuse(code, {.message = fmt::format("{} {}", kernel.describe_argument(argument), what),
                .mentions = {kernel.declaration(argument), {created, "created here"}},
                .help = std::move(help),
                .kernel = kernel.signature().name});
}

std::string usual_call(const Parameter& parameter) {
  switch (parameter.kind) {
    case ParameterKind::value: return "pass the address and the size of a host variable of the same type";
    case ParameterKind::shared: return "pass the array's size in bytes, and a null `arg_value`";
    case ParameterKind::sampler: return "pass sizeof(cl_sampler), and the address of the cl_sampler";
    default: return "pass sizeof(cl_mem), and the address of the cl_mem";
  }
}

void require_image_suits(const Kernel& kernel, cl_uint argument, const MemObject& image) {
  const Parameter& parameter = kernel.parameter(argument);
  if (layout_of(image).shape != parameter.image_shape)
    refuse_argument(kernel, argument, CL_INVALID_ARG_VALUE,
                    fmt::format("is given an {}", image_type_name(layout_of(image).shape)),
                    "create the image with the type that the kernel declares", image.created());
  const bool unreadable = parameter.image_access != ImageAccess::write && !image.memory->kernel_reads;
  const bool unwritable = parameter.image_access != ImageAccess::read && !image.memory->kernel_writes;
  if (unreadable || unwritable)
    refuse_argument(kernel, argument, CL_INVALID_ARG_VALUE,
                    unreadable ? "is given a CL_MEM_WRITE_ONLY image" : "is given a CL_MEM_READ_ONLY image",
                    "these flags say what kernels may do: create it with CL_MEM_READ_WRITE", image.created());
}

template <class Handle>
Handle read_handle(const void* value) {
  Handle handle = nullptr;
  if (value != nullptr) std::memcpy(&handle, value, sizeof(Handle));
  return handle;
}

ArgumentValue read_argument(const Kernel& kernel, cl_uint argument, std::size_t size, const void* value) {
  const Parameter& parameter = kernel.parameter(argument);
  const auto check = [&](bool holds, cl_int code, const auto& what) {
    if (!holds) refuse_argument(kernel, argument, code, what(), usual_call(parameter));
  };
  if (parameter.kind == ParameterKind::shared) {
    check(value == nullptr, CL_INVALID_ARG_VALUE,
          [] { return "is in local memory, but `arg_value` is not null"; });
    check(size > 0, CL_INVALID_ARG_SIZE, [] { return "is in local memory, but `arg_size` is 0"; });
    return LocalBytes{size};
  }
  check(size == parameter.size, CL_INVALID_ARG_SIZE,
        [&] { return fmt::format("takes {}, but `arg_size` is {}", counted(parameter.size, "byte"), size); });
  if (parameter.kind != ParameterKind::value && find_buffer(value))
    refuse_argument(kernel, argument, CL_INVALID_MEM_OBJECT, "is given a cl_mem itself as `arg_value`",
                    "pass its address, as in `&buffer`");
  if (parameter.kind == ParameterKind::buffer && read_handle<cl_mem>(value) == nullptr)
    return SvmPointer{nullptr};
  check(value != nullptr, CL_INVALID_ARG_VALUE, [] { return "needs a value, but `arg_value` is null"; });

  const auto* bytes = static_cast<const std::byte*>(value);
  if (parameter.kind == ParameterKind::value) return std::vector(bytes, bytes + size);
  if (parameter.kind == ParameterKind::sampler)
    return live_in<Sampler>(*kernel.context, read_handle<cl_sampler>(value),
                            kernel.describe_argument(argument))
        ->handle();
  return memory_argument(kernel, argument, read_handle<cl_mem>(value))->handle();
}

void set_execution_info(cl_kernel_exec_info name, std::size_t size, const void* value) {
  require_pointer(value, "param_value");
  if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS) {
    // A kernel can reach every allocation, so the list is not kept.
    require(size % sizeof(void*) == 0, CL_INVALID_VALUE,
            "`param_value_size` is {}, which is not the size of an array of pointers", size);
    return;
  }
  require(name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, CL_INVALID_VALUE,
          "`param_name` {:#x} is unknown", name);
  require(size == sizeof(cl_bool), CL_INVALID_VALUE, "`param_value_size` is {}, not that of a cl_bool", size);
  require(*static_cast<const cl_bool*>(value) == CL_FALSE, CL_INVALID_OPERATION,
          "the device has no fine-grained system SVM");
}

}  // namespace

const Parameter& Kernel::parameter(cl_uint argument) const {
  const std::vector<Parameter>& parameters = signature().parameters;
  if (argument >= parameters.size())
    refuse(CL_INVALID_ARG_INDEX,
           {.message = fmt::format("`arg_index` is {}, but kernel `{}` has {}", argument, signature().name,
                                   counted(parameters.size(), "parameter")),
            .mentions = {{[place = executable->locate(signature().position)] { return place; },
                          "declared here"}},
            .kernel = signature().name});
  return parameters[argument];
}

std::string Kernel::describe_argument(cl_uint argument) const {
  const Parameter& declared = parameter(argument);
  return fmt::format("argument {} (`{}{}{}`) of kernel `{}`", argument, declared.spelling,
                     declared.spelling.ends_with('*') ? "" : " ", declared.name, signature().name);
}

Mention Kernel::declaration(cl_uint argument) const {
  return {[place = executable->locate(parameter(argument).position)] { return place; }, "declared here"};
}

std::shared_ptr<MemObject> memory_argument(const Kernel& kernel, cl_uint argument, cl_mem handle) {
  auto object = live_in<MemObject>(*kernel.context, handle, kernel.describe_argument(argument));
  if (object->is_image() != (kernel.parameter(argument).kind == ParameterKind::image))
    refuse_argument(kernel, argument, CL_INVALID_MEM_OBJECT,
                    object->is_image() ? "is given an image" : "is given a buffer",
                    "check the order of the arguments", object->created());
  if (object->is_image()) require_image_suits(kernel, argument, *object);
  return object;
}

extern "C" {

cl_kernel clCreateKernel(cl_program program, const char* kernel_name, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    const auto owner = live<ProgramObject>(program, "program");
    const auto executable = require_executable(*owner);
    require_pointer(kernel_name, "kernel_name");
    const std::vector<std::string> names = kernel_names(*executable);
    const auto found = std::ranges::find(names, kernel_name);
    // PyOpenCL asks for every attribute that a program lacks, its own and Python's, as a kernel.
    if (found == names.end() && *kernel_name == '_') decline(CL_INVALID_KERNEL_NAME);
    if (found == names.end())
      refuse(CL_INVALID_KERNEL_NAME,
             {.message = fmt::format("`program` has no kernel `{}`; it has {}", kernel_name,
                                     names.empty() ? "none" : "`" + join(names, "`, `") + "`"),
              .mentions = {{owner->created(), "created here"}}});
    return publish(make_kernel(owner, executable, found - names.begin()), host_caller());
  });
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel* kernels,
                                cl_uint* num_kernels_ret) {
  return api_call(__func__, [&] {
    const auto owner = live<ProgramObject>(program, "program");
    const auto executable = require_executable(*owner);
    const std::size_t count = executable->module().kernels.size();
    if (kernels != nullptr) {
      require(num_kernels >= count, CL_INVALID_VALUE, "`num_kernels` is {}, but `program` has {}",
              num_kernels, count);
      for (std::size_t index = 0; index < count; ++index)
        kernels[index] = publish(make_kernel(owner, executable, index), host_caller());
    }
    give(num_kernels_ret, count);
  });
}

cl_kernel clCloneKernel(cl_kernel source_kernel, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    require_platform_version(210);
    const auto source = live<Kernel>(source_kernel, "source_kernel");
    const auto clone = make_kernel(source->program, source->executable, source->index);
    *clone->arguments.lock() = source->arguments.copy();
    return publish(clone, host_caller());
  });
}

cl_int clRetainKernel(cl_kernel kernel) {
  return api_call(__func__, [&] { retain<Kernel>(kernel, "kernel"); });
}

cl_int clReleaseKernel(cl_kernel kernel) {
  return api_call(__func__, [&] { release<Kernel>(kernel, "kernel"); });
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void* arg_value) {
  return api_call(__func__, [&] {
    const auto object = live<Kernel>(kernel, "kernel");
    ArgumentValue value = read_argument(*object, arg_index, arg_size, arg_value);
    object->arguments.lock()->at(arg_index) = std::move(value);
  });
}

// Any address is taken: a kernel may be given one just past an allocation, and only its accesses count.
cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint arg_index, const void* arg_value) {
  return api_call(__func__, [&] {
    require_device_version(200);
    const auto object = live<Kernel>(kernel, "kernel");
    if (object->parameter(arg_index).kind != ParameterKind::buffer)
      refuse_argument(*object, arg_index, CL_INVALID_ARG_VALUE, "is no pointer to global or constant memory",
                      "set it with clSetKernelArg");
    object->arguments.lock()->at(arg_index) = SvmPointer{arg_value};
  });
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info param_name, size_t param_value_size,
                           const void* param_value) {
  return api_call(__func__, [&] {
    require_device_version(200);
    live<Kernel>(kernel, "kernel");
    set_execution_info(param_name, param_value_size, param_value);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
