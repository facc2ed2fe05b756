// The entry points for what gridsan lacks. The queries report each of these features as absent.
#include <algorithm>
#include <array>
#include <tuple>
#include <type_traits>

#include "api/opencl/call.hpp"
#include "api/opencl/dispatch.hpp"

namespace gridsan::opencl {
namespace {

/// A string literal as a template argument.
template <std::size_t size>
struct Literal {
  constexpr Literal(const char (&literal)[size]) { std::copy_n(literal, size, text.begin()); }
  std::array<char, size> text{};
};

cl_int refuse_absent(const char* call, const char* feature, cl_int code) {
  return api_call(call, [&] {
    refuse(code, {.kind = Kind::unsupported,
                  .message = fmt::format("gridsan has no {}", feature),
                  .help = "the device's queries say that it is absent: test them, and do without it"});
  });
}

/// Takes its signature from the entry that it is assigned to. A call that returns a handle ends with
/// `errcode_ret`.
template <Literal call, Literal feature, cl_int code, class Result, class... Parameters>
Result absent([[maybe_unused]] Parameters... arguments) {
  const cl_int result = refuse_absent(call.text.data(), feature.text.data(), code);
  if constexpr (std::is_pointer_v<Result>) {
    give(std::get<sizeof...(Parameters) - 1>(std::tuple(arguments...)), result);
    return nullptr;
  } else {
    return result;
  }
}

/// Outside Windows these entries have no type, and no loader exports them.
cl_int absent_direct3d() {
  return refuse_absent("a Direct3D call", "sharing with Direct3D", CL_INVALID_OPERATION);
}

}  // namespace

void add_absent_calls(cl_icd_dispatch& table) {
#define GRIDSAN_ABSENT(name, feature, code) table.name = absent<#name, feature, code>
  GRIDSAN_ABSENT(clCreateProgramWithIL, "SPIR-V", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clSetProgramSpecializationConstant, "SPIR-V", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clCreateProgramWithBuiltInKernels, "built-in kernels", CL_INVALID_VALUE);
  GRIDSAN_ABSENT(clSetDefaultDeviceCommandQueue, "device-side queues", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clEnqueueNativeKernel, "native kernels", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clGetPipeInfo, "pipes", CL_INVALID_MEM_OBJECT);
  GRIDSAN_ABSENT(clCreatePipe, "pipes", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clCreateEventFromEGLSyncKHR, "sharing with EGL", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clCreateFromEGLImageKHR, "sharing with EGL", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clEnqueueAcquireEGLObjectsKHR, "sharing with EGL", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clEnqueueReleaseEGLObjectsKHR, "sharing with EGL", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clCreateEventFromGLsyncKHR, "sharing with OpenGL", CL_INVALID_CONTEXT);
  GRIDSAN_ABSENT(clCreateFromGLBuffer, "sharing with OpenGL", CL_INVALID_CONTEXT);
  GRIDSAN_ABSENT(clCreateFromGLRenderbuffer, "sharing with OpenGL", CL_INVALID_CONTEXT);
  GRIDSAN_ABSENT(clCreateFromGLTexture, "sharing with OpenGL", CL_INVALID_CONTEXT);
  GRIDSAN_ABSENT(clCreateFromGLTexture2D, "sharing with OpenGL", CL_INVALID_CONTEXT);
  GRIDSAN_ABSENT(clCreateFromGLTexture3D, "sharing with OpenGL", CL_INVALID_CONTEXT);
  GRIDSAN_ABSENT(clEnqueueAcquireGLObjects, "sharing with OpenGL", CL_INVALID_CONTEXT);
  GRIDSAN_ABSENT(clEnqueueReleaseGLObjects, "sharing with OpenGL", CL_INVALID_CONTEXT);
  GRIDSAN_ABSENT(clGetGLObjectInfo, "sharing with OpenGL", CL_INVALID_GL_OBJECT);
  GRIDSAN_ABSENT(clGetGLTextureInfo, "sharing with OpenGL", CL_INVALID_GL_OBJECT);
  GRIDSAN_ABSENT(clGetGLContextInfoKHR, "sharing with OpenGL", CL_INVALID_OPERATION);
  GRIDSAN_ABSENT(clCreateSubDevices, "sub-devices", CL_INVALID_VALUE);
  GRIDSAN_ABSENT(clCreateSubDevicesEXT, "sub-devices", CL_INVALID_VALUE);
  GRIDSAN_ABSENT(clSetCommandQueueProperty, "way to change a queue", CL_INVALID_OPERATION);
#undef GRIDSAN_ABSENT
  for (void** entry :
       {&table.clGetDeviceIDsFromD3D10KHR, &table.clCreateFromD3D10BufferKHR,
        &table.clCreateFromD3D10Texture2DKHR, &table.clCreateFromD3D10Texture3DKHR,
        &table.clEnqueueAcquireD3D10ObjectsKHR, &table.clEnqueueReleaseD3D10ObjectsKHR,
        &table.clGetDeviceIDsFromD3D11KHR, &table.clCreateFromD3D11BufferKHR,
        &table.clCreateFromD3D11Texture2DKHR, &table.clCreateFromD3D11Texture3DKHR,
        &table.clCreateFromDX9MediaSurfaceKHR, &table.clEnqueueAcquireD3D11ObjectsKHR,
        &table.clEnqueueReleaseD3D11ObjectsKHR, &table.clGetDeviceIDsFromDX9MediaAdapterKHR,
        &table.clEnqueueAcquireDX9MediaSurfacesKHR, &table.clEnqueueReleaseDX9MediaSurfacesKHR})
    *entry = reinterpret_cast<void*>(absent_direct3d);
}

}  // namespace gridsan::opencl
