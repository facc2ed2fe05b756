#pragma once

#include <CL/cl.h>

#include <cstdint>
#include <memory>

#include "api/opencl/context.hpp"

namespace gridsan::opencl {

struct Sampler : HandleOf<cl_sampler> {
  static constexpr HandleType type{.name = "cl_sampler", .invalid = CL_INVALID_SAMPLER};

  std::shared_ptr<Context> context;
  bool normalized = true;
  cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
  cl_filter_mode filter = CL_FILTER_NEAREST;
  Properties<cl_sampler_properties> properties;

  /// As a kernel gets it: a set of GridsanSampler bits.
  [[nodiscard]] std::uint64_t bits() const;
};

}  // namespace gridsan::opencl
