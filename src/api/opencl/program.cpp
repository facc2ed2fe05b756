// Making programs, and queries about them. build.cpp builds them.
#include "api/opencl/program.hpp"

#include <algorithm>
#include <atomic>
#include <span>

#include "api/opencl/call.hpp"
#include "api/opencl/platform.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

std::string join_strings(cl_uint count, const char** strings, const size_t* lengths) {
  require(count > 0, CL_INVALID_VALUE, "`count` is 0");
  require_pointer(strings, "strings");
  std::string source;
  for (cl_uint index = 0; index < count; ++index) {
    require(strings[index] != nullptr, CL_INVALID_VALUE, "`strings[{}]` is null", index);
    const std::string_view text = lengths != nullptr && lengths[index] != 0
                                      ? std::string_view(strings[index], lengths[index])
                                      : std::string_view(strings[index]);
    source += text.substr(0, text.find('\0'));  // Programs pass the size of an array, or of a padded buffer.
  }
  return source;
}

/// Sets every status before it fails. A stale or damaged binary is no misuse: caches fall back on source.
Binary read_binaries(std::span<const size_t> lengths, const unsigned char** binaries, cl_int* statuses) {
  std::optional<Binary> binary;
  cl_int code = CL_SUCCESS;
  for (std::size_t index = 0; index < lengths.size(); ++index) {
    cl_int status = CL_INVALID_VALUE;
    if (binaries[index] != nullptr && lengths[index] > 0) {
      binary = decode_binary({reinterpret_cast<const char*>(binaries[index]), lengths[index]},
                             simulator().profile().name);
      status = binary ? CL_SUCCESS : CL_INVALID_BINARY;
    }
    if (statuses != nullptr) statuses[index] = status;
    if (code == CL_SUCCESS) code = status;
  }
  require(code != CL_INVALID_VALUE, code, "an entry of `binaries` is null, or one of `lengths` is 0");
  if (code != CL_SUCCESS) decline(code);
  return std::move(*binary);
}

std::string binary_of(const ProgramObject& program) {
  const Build build = program.build.copy();
  return build.binary ? encode_binary(*build.binary, simulator().profile().name) : "";
}

/// Unlike other answers, this one is written through the pointers that the program passes in.
void reply_with_binaries(const ProgramObject& program, std::size_t capacity, void* value, std::size_t* size) {
  auto* const target = value != nullptr && capacity >= sizeof(char*) ? *static_cast<char**>(value) : nullptr;
  Info::of<char*>(target).reply(capacity, value, size);
  if (target != nullptr) std::ranges::copy(binary_of(program), target);
}

Info program_info(const ProgramObject& program, cl_program_info name) {
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return Info::of<cl_uint>(program.reference_count());
    case CL_PROGRAM_CONTEXT: return Info::of<cl_context>(program.context->lend());
    case CL_PROGRAM_NUM_DEVICES: return Info::of<cl_uint>(1);
    case CL_PROGRAM_DEVICES: return Info::of<cl_device_id>(the_device());
    case CL_PROGRAM_SOURCE: return Info::text(program.source);
    case CL_PROGRAM_BINARY_SIZES: return Info::of<std::size_t>(binary_of(program).size());
    case CL_PROGRAM_NUM_KERNELS:
      return Info::of<std::size_t>(require_executable(program)->module().kernels.size());
    case CL_PROGRAM_KERNEL_NAMES: return Info::text(join(kernel_names(*require_executable(program)), ";"));
    case CL_PROGRAM_IL: return since(210, Info());
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: return since(220, Info::flag(false));
    default: unknown_name();
  }
}

Info build_info(const Build& build, cl_program_build_info name) {
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS: return Info::of<cl_build_status>(build.status);
    case CL_PROGRAM_BUILD_OPTIONS: return Info::text(build.options);
    case CL_PROGRAM_BUILD_LOG: return Info::text(build.log);
    case CL_PROGRAM_BINARY_TYPE:
      return Info::of<cl_program_binary_type>(build.binary ? build.binary->type
                                                           : CL_PROGRAM_BINARY_TYPE_NONE);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return since(200, Info::of<std::size_t>(build.global_variable_bytes));
    default: unknown_name();
  }
}

}  // namespace

std::shared_ptr<Program> require_executable(const ProgramObject& program) {
  const Build build = program.build.copy();
  if (build.executable) return build.executable;
  if (build.status == CL_BUILD_ERROR)
    refuse(CL_INVALID_PROGRAM_EXECUTABLE, {.message = "the build of `program` failed",
                                           .mentions = {{build.caller, "this failed"}},
                                           .help = "check what the build returns, and read its log"});
  refuse(CL_INVALID_PROGRAM_EXECUTABLE, {.message = "`program` has not been built into an executable",
                                         .mentions = {{program.created(), "created here"}}});
}

std::vector<std::string> kernel_names(const Program& executable) {
  std::vector<std::string> names(executable.module().kernels.size());
  std::ranges::transform(executable.module().kernels, names.begin(), &KernelSignature::name);
  return names;
}

extern "C" {

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const size_t* lengths, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    static std::atomic<unsigned> programs_made = 0;
    auto program = std::make_shared<ProgramObject>();
    program->context = live<Context>(context, "context");
    program->source = join_strings(count, strings, lengths);
    program->name = fmt::format("<program {}>", ++programs_made);
    return publish(program, host_caller());
  });
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices, const cl_device_id* device_list,
                                     const size_t* lengths, const unsigned char** binaries,
                                     cl_int* binary_status, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    auto program = std::make_shared<ProgramObject>();
    program->context = live<Context>(context, "context");
    require(num_devices > 0, CL_INVALID_VALUE, "`num_devices` is 0");
    require_devices(num_devices, device_list, "device_list");
    require_pointer(lengths, "lengths");
    require_pointer(binaries, "binaries");
    program->origin = ProgramObject::Origin::binary;
    auto binary =
        std::make_shared<const Binary>(read_binaries({lengths, num_devices}, binaries, binary_status));
    program->build.lock()->binary = std::move(binary);
    return publish(program, host_caller());
  });
}

cl_int clRetainProgram(cl_program program) {
  return api_call(__func__, [&] { retain<ProgramObject>(program, "program"); });
}

cl_int clReleaseProgram(cl_program program) {
  return api_call(__func__, [&] { release<ProgramObject>(program, "program"); });
}

cl_int clSetProgramReleaseCallback(cl_program program, void(CL_CALLBACK* pfn_notify)(cl_program, void*),
                                   void* user_data) {
  return api_call(__func__, [&] {
    require_platform_version(220);
    const auto object = live<ProgramObject>(program, "program");
    require(pfn_notify != nullptr, CL_INVALID_VALUE, "`pfn_notify` is null");
    object->on_destruction.add([=] { pfn_notify(program, user_data); });
  });
}

cl_int clGetProgramInfo(cl_program program, cl_program_info param_name, size_t param_value_size,
                        void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    const auto object = live<ProgramObject>(program, "program");
    if (param_name == CL_PROGRAM_BINARIES)
      reply_with_binaries(*object, param_value_size, param_value, param_value_size_ret);
    else
      program_info(*object, param_name).reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info param_name,
                             size_t param_value_size, void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    const auto object = live<ProgramObject>(program, "program");
    live<DeviceObject>(device, "device");
    build_info(object->build.copy(), param_name).reply(param_value_size, param_value, param_value_size_ret);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
