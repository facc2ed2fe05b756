#include "api/opencl/context.hpp"

#include <bit>

#include "api/opencl/call.hpp"
#include "api/opencl/platform.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

using ErrorCallback = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

std::shared_ptr<Context> make_context(const cl_context_properties* properties, ErrorCallback notify,
                                      void* user_data) {
  auto context = std::make_shared<Context>();
  if (notify != nullptr)
    context->on_error = [=](const std::string& text) { notify(text.c_str(), nullptr, 0, user_data); };
  concern(context);
  context->properties = {
      properties, {CL_CONTEXT_PLATFORM, CL_CONTEXT_INTEROP_USER_SYNC}, CL_INVALID_PROPERTY};
  if (const auto platform = context->properties.find(CL_CONTEXT_PLATFORM))
    live<PlatformObject>(std::bit_cast<cl_platform_id>(*platform), "CL_CONTEXT_PLATFORM");
  const cl_context_properties user_sync = context->properties.find(CL_CONTEXT_INTEROP_USER_SYNC).value_or(0);
  require(user_sync == CL_FALSE || user_sync == CL_TRUE, CL_INVALID_PROPERTY,
          "CL_CONTEXT_INTEROP_USER_SYNC is {}, which is no cl_bool", user_sync);
  require_callback_for(user_data, notify != nullptr);
  return context;
}

Info context_info(const Context& context, cl_context_info name) {
  switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT: return Info::of<cl_uint>(context.reference_count());
    case CL_CONTEXT_NUM_DEVICES: return Info::of<cl_uint>(1);
    case CL_CONTEXT_DEVICES: return Info::of<cl_device_id>(the_device());
    case CL_CONTEXT_PROPERTIES: return context.properties.info();
    default: unknown_name();
  }
}

}  // namespace

void require_context(const Object& object, const Context& actual, const Context& expected,
                     std::string_view argument) {
  if (&actual == &expected) return;
  refuse(CL_INVALID_CONTEXT, {.message = quote(argument) + " belongs to another context",
                              .mentions = {{object.created(), "created here"},
                                           {actual.created(), "its context was created here"},
                                           {expected.created(), "this call's context was created here"}},
                              .help = "create the objects that are used together in one context"});
}

extern "C" {

cl_context clCreateContext(const cl_context_properties* properties, cl_uint num_devices,
                           const cl_device_id* devices, ErrorCallback pfn_notify, void* user_data,
                           cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    const auto context = make_context(properties, pfn_notify, user_data);
    require(num_devices > 0, CL_INVALID_VALUE, "`num_devices` is 0");
    require_devices(num_devices, devices, "devices");
    return publish(context, host_caller());
  });
}

cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type device_type,
                                   ErrorCallback pfn_notify, void* user_data, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    const auto context = make_context(properties, pfn_notify, user_data);
    require_device_type(device_type);
    return publish(context, host_caller());
  });
}

cl_int clRetainContext(cl_context context) {
  return api_call(__func__, [&] { retain<Context>(context, "context"); });
}

cl_int clReleaseContext(cl_context context) {
  return api_call(__func__, [&] { release<Context>(context, "context"); });
}

cl_int clGetContextInfo(cl_context context, cl_context_info param_name, size_t param_value_size,
                        void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    context_info(*live<Context>(context, "context"), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clSetContextDestructorCallback(cl_context context, void(CL_CALLBACK* pfn_notify)(cl_context, void*),
                                      void* user_data) {
  return api_call(__func__, [&] {
    require_platform_version(300);
    const auto object = live<Context>(context, "context");
    require(pfn_notify != nullptr, CL_INVALID_VALUE, "`pfn_notify` is null");
    object->on_destruction.add([=] { pfn_notify(context, user_data); });
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
