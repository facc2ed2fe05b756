// Between cl_image_format and the texel formats that the engine has.
#pragma once

#include <CL/cl.h>

#include <vector>

#include "abi/image.hpp"

namespace gridsan::opencl {

/// Sets the order and the type of `layout`, whose shape is set. Refuses a format that OpenCL does not
/// define, and declines one that this device lacks.
void set_format(ImageLayout& layout, const cl_image_format* format);

cl_image_format format_of(const ImageLayout& layout);

std::vector<cl_image_format> supported_formats(ImageShape shape);

}  // namespace gridsan::opencl
