#include "api/opencl/sampler.hpp"

#include <array>

#include "abi/intrinsics.h"
#include "api/opencl/call.hpp"
#include "api/opencl/platform.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

/// From CL_ADDRESS_NONE on.
constexpr std::array<std::uint64_t, 5> address_modes{
    gridsan_sampler_address_none, gridsan_sampler_clamp_to_edge, gridsan_sampler_clamp_to_border,
    gridsan_sampler_repeat, gridsan_sampler_mirrored_repeat};

cl_sampler create_sampler(cl_context context, std::uint64_t normalized, std::uint64_t addressing,
                          std::uint64_t filter, Properties<cl_sampler_properties> properties) {
  auto sampler = std::make_shared<Sampler>();
  sampler->context = live<Context>(context, "context");
  require(normalized <= CL_TRUE, CL_INVALID_VALUE, "`normalized_coords` is {}, which is no cl_bool",
          normalized);
  require(addressing - CL_ADDRESS_NONE < address_modes.size(), CL_INVALID_VALUE,
          "`addressing_mode` is {:#x}, which is none of CL_ADDRESS_…", addressing);
  require(filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR, CL_INVALID_VALUE,
          "`filter_mode` is {:#x}, which is none of CL_FILTER_…", filter);
  sampler->normalized = normalized == CL_TRUE;
  sampler->addressing = static_cast<cl_addressing_mode>(addressing);
  sampler->filter = static_cast<cl_filter_mode>(filter);
  sampler->properties = std::move(properties);
  return publish(sampler, host_caller());
}

Info sampler_info(const Sampler& sampler, cl_sampler_info name) {
  switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT: return Info::of<cl_uint>(sampler.reference_count());
    case CL_SAMPLER_CONTEXT: return Info::of<cl_context>(sampler.context->lend());
    case CL_SAMPLER_NORMALIZED_COORDS: return Info::flag(sampler.normalized);
    case CL_SAMPLER_ADDRESSING_MODE: return Info::of<cl_addressing_mode>(sampler.addressing);
    case CL_SAMPLER_FILTER_MODE: return Info::of<cl_filter_mode>(sampler.filter);
    case CL_SAMPLER_PROPERTIES: return since(300, sampler.properties.info());
    default: unknown_name();
  }
}

}  // namespace

std::uint64_t Sampler::bits() const {
  const std::uint64_t filtering =
      filter == CL_FILTER_LINEAR ? gridsan_sampler_linear : gridsan_sampler_nearest;
  const std::uint64_t scaling = normalized ? gridsan_sampler_normalized : 0;
  return address_modes.at(addressing - CL_ADDRESS_NONE) | filtering | scaling;
}

extern "C" {

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords, cl_addressing_mode addressing_mode,
                           cl_filter_mode filter_mode, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    return create_sampler(context, normalized_coords, addressing_mode, filter_mode, {});
  });
}

cl_sampler clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties* sampler_properties,
                                         cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    require_platform_version(200);
    const Properties<cl_sampler_properties> list(
        sampler_properties,
        {CL_SAMPLER_NORMALIZED_COORDS, CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE}, CL_INVALID_VALUE);
    return create_sampler(context, list.find(CL_SAMPLER_NORMALIZED_COORDS).value_or(CL_TRUE),
                          list.find(CL_SAMPLER_ADDRESSING_MODE).value_or(CL_ADDRESS_CLAMP),
                          list.find(CL_SAMPLER_FILTER_MODE).value_or(CL_FILTER_NEAREST), list);
  });
}

cl_int clRetainSampler(cl_sampler sampler) {
  return api_call(__func__, [&] { retain<Sampler>(sampler, "sampler"); });
}

cl_int clReleaseSampler(cl_sampler sampler) {
  return api_call(__func__, [&] { release<Sampler>(sampler, "sampler"); });
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info param_name, size_t param_value_size,
                        void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    sampler_info(*live<Sampler>(sampler, "sampler"), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
