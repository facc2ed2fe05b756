// How the ICD loader finds the entry points.
#include "api/opencl/dispatch.hpp"

#include <CL/cl_layer.h>

#include <string_view>

#include "api/opencl/call.hpp"
#include "api/opencl/platform.hpp"

namespace gridsan::opencl {
namespace {

cl_icd_dispatch make_dispatch_table() {
  cl_icd_dispatch table{};
#define GRIDSAN_ENTRY(name) table.name = name
  GRIDSAN_ENTRY(clBuildProgram);
  GRIDSAN_ENTRY(clCloneKernel);
  GRIDSAN_ENTRY(clCompileProgram);
  GRIDSAN_ENTRY(clCreateBuffer);
  GRIDSAN_ENTRY(clCreateBufferWithProperties);
  GRIDSAN_ENTRY(clCreateCommandQueue);
  GRIDSAN_ENTRY(clCreateCommandQueueWithProperties);
  GRIDSAN_ENTRY(clCreateContext);
  GRIDSAN_ENTRY(clCreateContextFromType);
  GRIDSAN_ENTRY(clCreateImage);
  GRIDSAN_ENTRY(clCreateImage2D);
  GRIDSAN_ENTRY(clCreateImage3D);
  GRIDSAN_ENTRY(clCreateImageWithProperties);
  GRIDSAN_ENTRY(clCreateKernel);
  GRIDSAN_ENTRY(clCreateKernelsInProgram);
  GRIDSAN_ENTRY(clCreateProgramWithBinary);
  GRIDSAN_ENTRY(clCreateProgramWithSource);
  GRIDSAN_ENTRY(clCreateSampler);
  GRIDSAN_ENTRY(clCreateSamplerWithProperties);
  GRIDSAN_ENTRY(clCreateSubBuffer);
  GRIDSAN_ENTRY(clCreateUserEvent);
  GRIDSAN_ENTRY(clEnqueueBarrier);
  GRIDSAN_ENTRY(clEnqueueBarrierWithWaitList);
  GRIDSAN_ENTRY(clEnqueueCopyBuffer);
  GRIDSAN_ENTRY(clEnqueueCopyBufferRect);
  GRIDSAN_ENTRY(clEnqueueCopyBufferToImage);
  GRIDSAN_ENTRY(clEnqueueCopyImage);
  GRIDSAN_ENTRY(clEnqueueCopyImageToBuffer);
  GRIDSAN_ENTRY(clEnqueueFillBuffer);
  GRIDSAN_ENTRY(clEnqueueFillImage);
  GRIDSAN_ENTRY(clEnqueueMapBuffer);
  GRIDSAN_ENTRY(clEnqueueMapImage);
  GRIDSAN_ENTRY(clEnqueueMarker);
  GRIDSAN_ENTRY(clEnqueueMarkerWithWaitList);
  GRIDSAN_ENTRY(clEnqueueMigrateMemObjects);
  GRIDSAN_ENTRY(clEnqueueNDRangeKernel);
  GRIDSAN_ENTRY(clEnqueueReadBuffer);
  GRIDSAN_ENTRY(clEnqueueReadBufferRect);
  GRIDSAN_ENTRY(clEnqueueReadImage);
  GRIDSAN_ENTRY(clEnqueueSVMFree);
  GRIDSAN_ENTRY(clEnqueueSVMMap);
  GRIDSAN_ENTRY(clEnqueueSVMMemFill);
  GRIDSAN_ENTRY(clEnqueueSVMMemcpy);
  GRIDSAN_ENTRY(clEnqueueSVMMigrateMem);
  GRIDSAN_ENTRY(clEnqueueSVMUnmap);
  GRIDSAN_ENTRY(clEnqueueTask);
  GRIDSAN_ENTRY(clEnqueueUnmapMemObject);
  GRIDSAN_ENTRY(clEnqueueWaitForEvents);
  GRIDSAN_ENTRY(clEnqueueWriteBuffer);
  GRIDSAN_ENTRY(clEnqueueWriteBufferRect);
  GRIDSAN_ENTRY(clEnqueueWriteImage);
  GRIDSAN_ENTRY(clFinish);
  GRIDSAN_ENTRY(clFlush);
  GRIDSAN_ENTRY(clGetCommandQueueInfo);
  GRIDSAN_ENTRY(clGetContextInfo);
  GRIDSAN_ENTRY(clGetDeviceAndHostTimer);
  GRIDSAN_ENTRY(clGetDeviceIDs);
  GRIDSAN_ENTRY(clGetDeviceInfo);
  GRIDSAN_ENTRY(clGetEventInfo);
  GRIDSAN_ENTRY(clGetEventProfilingInfo);
  GRIDSAN_ENTRY(clGetExtensionFunctionAddress);
  GRIDSAN_ENTRY(clGetExtensionFunctionAddressForPlatform);
  GRIDSAN_ENTRY(clGetHostTimer);
  GRIDSAN_ENTRY(clGetImageInfo);
  GRIDSAN_ENTRY(clGetKernelArgInfo);
  GRIDSAN_ENTRY(clGetKernelInfo);
  GRIDSAN_ENTRY(clGetKernelSubGroupInfo);
  GRIDSAN_ENTRY(clGetKernelWorkGroupInfo);
  GRIDSAN_ENTRY(clGetMemObjectInfo);
  GRIDSAN_ENTRY(clGetPlatformInfo);
  GRIDSAN_ENTRY(clGetProgramBuildInfo);
  GRIDSAN_ENTRY(clGetProgramInfo);
  GRIDSAN_ENTRY(clGetSamplerInfo);
  GRIDSAN_ENTRY(clGetSupportedImageFormats);
  GRIDSAN_ENTRY(clLinkProgram);
  GRIDSAN_ENTRY(clReleaseCommandQueue);
  GRIDSAN_ENTRY(clReleaseContext);
  GRIDSAN_ENTRY(clReleaseDevice);
  GRIDSAN_ENTRY(clReleaseEvent);
  GRIDSAN_ENTRY(clReleaseKernel);
  GRIDSAN_ENTRY(clReleaseMemObject);
  GRIDSAN_ENTRY(clReleaseProgram);
  GRIDSAN_ENTRY(clReleaseSampler);
  GRIDSAN_ENTRY(clRetainCommandQueue);
  GRIDSAN_ENTRY(clRetainContext);
  GRIDSAN_ENTRY(clRetainDevice);
  GRIDSAN_ENTRY(clRetainEvent);
  GRIDSAN_ENTRY(clRetainKernel);
  GRIDSAN_ENTRY(clRetainMemObject);
  GRIDSAN_ENTRY(clRetainProgram);
  GRIDSAN_ENTRY(clRetainSampler);
  GRIDSAN_ENTRY(clSVMAlloc);
  GRIDSAN_ENTRY(clSVMFree);
  GRIDSAN_ENTRY(clSetContextDestructorCallback);
  GRIDSAN_ENTRY(clSetEventCallback);
  GRIDSAN_ENTRY(clSetKernelArg);
  GRIDSAN_ENTRY(clSetKernelArgSVMPointer);
  GRIDSAN_ENTRY(clSetKernelExecInfo);
  GRIDSAN_ENTRY(clSetMemObjectDestructorCallback);
  GRIDSAN_ENTRY(clSetProgramReleaseCallback);
  GRIDSAN_ENTRY(clSetUserEventStatus);
  GRIDSAN_ENTRY(clUnloadCompiler);
  GRIDSAN_ENTRY(clUnloadPlatformCompiler);
  GRIDSAN_ENTRY(clWaitForEvents);
#undef GRIDSAN_ENTRY
  table.clGetKernelSubGroupInfoKHR = clGetKernelSubGroupInfo;
  table.clGetPlatformIDs = clIcdGetPlatformIDsKHR;
  table.clReleaseDeviceEXT = clReleaseDevice;
  table.clRetainDeviceEXT = clRetainDevice;
  add_absent_calls(table);
  return table;
}

/// The loader itself turns away a call whose first handle is null, and crashes on a wild one. As a layer,
/// gridsan sees those calls too. It can take them all only if there is no other platform they could be for.
cl_icd_dispatch make_layer_table(const cl_icd_dispatch& loader) {
  cl_platform_id first = nullptr;
  cl_uint platforms = 0;
  if (loader.clGetPlatformIDs(1, &first, &platforms) != CL_SUCCESS || platforms != 1 ||
      first != the_platform())
    return {};
  cl_icd_dispatch table = dispatch_table();
  // The loader has extension functions of its own. It fills in what is null.
  table.clGetExtensionFunctionAddress = nullptr;

  return table;
}

}  // namespace

const cl_icd_dispatch& dispatch_table() {
  static const cl_icd_dispatch table = make_dispatch_table();
  return table;
}

extern "C" {

void* clGetExtensionFunctionAddress(const char* func_name) {
  const std::string_view name = func_name == nullptr ? "" : func_name;
  if (name == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(clIcdGetPlatformIDsKHR);
  if (name == "clGetKernelSubGroupInfoKHR") return reinterpret_cast<void*>(clGetKernelSubGroupInfo);
  return nullptr;
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* func_name) {
  return api_create(__func__, nullptr, [&] {
    if (platform == nullptr) decline(CL_INVALID_PLATFORM);  // The answer is "no such function".
    live<PlatformObject>(platform, "platform");
    return clGetExtensionFunctionAddress(func_name);
  });
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    if (param_name != CL_LAYER_API_VERSION) unknown_name();
    Info::of<cl_layer_api_version>(CL_LAYER_API_VERSION_100)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clInitLayer(cl_uint /*num_entries*/, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
                   const cl_icd_dispatch** layer_dispatch_ret) {
  return api_call(__func__, [&] {
    static const cl_icd_dispatch table = make_layer_table(*target_dispatch);
    *num_entries_ret = sizeof table / sizeof(void*);
    *layer_dispatch_ret = &table;
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
