#include "api/opencl/error.hpp"

#include <CL/cl_gl.h>

#include <algorithm>
#include <array>

namespace gridsan::opencl {
namespace {

struct CodeInfo {
  cl_int code;
  std::string_view name;
  std::string_view usual_fix;
};

constexpr std::string_view check_creation = "check the error code of the call that should have made it";

#define GRIDSAN_CODE(code, fix) \
  CodeInfo { code, #code, fix }
constexpr std::array code_table{
    GRIDSAN_CODE(CL_OUT_OF_RESOURCES, "stay within the limits that clGetDeviceInfo gives"),
    GRIDSAN_CODE(CL_PROFILING_INFO_NOT_AVAILABLE, "create the queue with CL_QUEUE_PROFILING_ENABLE"),
    GRIDSAN_CODE(CL_MEM_COPY_OVERLAP, "copy by way of a second memory object"),
    GRIDSAN_CODE(CL_IMAGE_FORMAT_MISMATCH, "convert between formats with a kernel"),
    GRIDSAN_CODE(CL_MISALIGNED_SUB_BUFFER_OFFSET,
                 "round the origin to CL_DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits, or pass the whole "
                 "buffer and an offset"),
    GRIDSAN_CODE(CL_INVALID_VALUE, ""),
    GRIDSAN_CODE(CL_INVALID_DEVICE_TYPE, "pass CL_DEVICE_TYPE_ALL, or a union of the other device types"),
    GRIDSAN_CODE(CL_INVALID_PLATFORM, "pass a platform from clGetPlatformIDs"),
    GRIDSAN_CODE(CL_INVALID_DEVICE, "pass a device from clGetDeviceIDs, and check that it found one"),
    GRIDSAN_CODE(CL_INVALID_CONTEXT, check_creation),
    GRIDSAN_CODE(CL_INVALID_QUEUE_PROPERTIES, "ask only for what CL_DEVICE_QUEUE_PROPERTIES lists"),
    GRIDSAN_CODE(CL_INVALID_COMMAND_QUEUE, check_creation),
    GRIDSAN_CODE(CL_INVALID_HOST_PTR,
                 "pass `host_ptr` together with CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR, or neither"),
    GRIDSAN_CODE(CL_INVALID_MEM_OBJECT, check_creation),
    GRIDSAN_CODE(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "pick a format from clGetSupportedImageFormats"),
    GRIDSAN_CODE(CL_INVALID_IMAGE_SIZE, "give each side of the image at least one texel"),
    GRIDSAN_CODE(CL_INVALID_SAMPLER, check_creation),
    GRIDSAN_CODE(CL_INVALID_BUILD_OPTIONS, "pass a vendor's own options only to that vendor's platform"),
    GRIDSAN_CODE(CL_INVALID_PROGRAM, check_creation),
    GRIDSAN_CODE(CL_INVALID_PROGRAM_EXECUTABLE, "call clBuildProgram first, and check what it returns"),
    GRIDSAN_CODE(CL_INVALID_KERNEL_NAME, "name a function that is declared `kernel`"),
    GRIDSAN_CODE(CL_INVALID_KERNEL, check_creation),
    GRIDSAN_CODE(CL_INVALID_ARG_INDEX, "count the kernel's parameters from 0"),
    GRIDSAN_CODE(CL_INVALID_ARG_VALUE, ""),
    GRIDSAN_CODE(CL_INVALID_ARG_SIZE, ""),
    GRIDSAN_CODE(CL_INVALID_KERNEL_ARGS, "call clSetKernelArg for each parameter, and check what it returns"),
    GRIDSAN_CODE(CL_INVALID_EVENT_WAIT_LIST, "list only events that an earlier call has filled in"),
    GRIDSAN_CODE(CL_INVALID_EVENT, check_creation),
    GRIDSAN_CODE(CL_INVALID_OPERATION, ""),
    GRIDSAN_CODE(CL_INVALID_GL_OBJECT, ""),
    GRIDSAN_CODE(CL_INVALID_BUFFER_SIZE, "pass a null cl_mem to the kernel in place of an empty buffer"),
    GRIDSAN_CODE(CL_INVALID_PROPERTY, "give each property once, with its value, and end the list with 0"),
    GRIDSAN_CODE(CL_INVALID_IMAGE_DESCRIPTOR, "zero the cl_image_desc, then set what its type of image uses"),
    GRIDSAN_CODE(CL_INVALID_COMPILER_OPTIONS, "pass a vendor's own options only to that vendor's platform"),
    GRIDSAN_CODE(CL_INVALID_LINKER_OPTIONS, "pass the compiler's options to clCompileProgram"),
};
#undef GRIDSAN_CODE

}  // namespace

void explain_code(Finding& finding, cl_int code) {
  const auto* entry = std::ranges::find(code_table, code, &CodeInfo::code);
  if (entry == code_table.end()) {
    finding.label = fmt::format("fails with error {}", code);
    return;
  }
  finding.label = fmt::format("fails with {} ({})", entry->name, code);
  if (finding.help.empty()) finding.help = entry->usual_fix;
}

std::string quote(std::string_view argument) {
  return argument.find(' ') == std::string_view::npos ? fmt::format("`{}`", argument) : std::string(argument);
}

void require_pointer(const void* pointer, std::string_view argument) {
  require(pointer != nullptr, CL_INVALID_VALUE, "`{}` is null", argument);
}

void require_paired(const void* array, std::size_t count, std::string_view argument, cl_int code) {
  require(array != nullptr || count == 0, code, "`{}` is null, but its length is given as {}", argument,
          count);
  if (array != nullptr && count == 0)
    refuse(code, {.message = fmt::format("`{}` is not null, but its length is given as 0", argument),
                  .help = "pass null for an empty list"});
}

void require_callback_for(const void* user_data, bool has_callback) {
  require(has_callback || user_data == nullptr, CL_INVALID_VALUE,
          "`user_data` is given, but `pfn_notify` is null");
}

}  // namespace gridsan::opencl
