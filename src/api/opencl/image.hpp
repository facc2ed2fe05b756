#pragma once

#include <CL/cl.h>

#include <memory>
#include <string_view>

#include "abi/image.hpp"
#include "api/opencl/memory.hpp"

namespace gridsan::opencl {

cl_mem_object_type image_type(ImageShape shape);
/// As a kernel declares it: `image2d_t`.
std::string_view image_type_name(ImageShape shape);
/// Whether the API gives it a slice pitch.
bool has_slices(ImageShape shape);

/// The object must be an image.
const ImageLayout& layout_of(const MemObject& image);

std::shared_ptr<MemObject> live_image(const Context& context, cl_mem handle, std::string_view argument);

/// `origin` and `region` are in texels, as the API gives them. Refuses what leaves the image.
Box image_box(const MemObject& image, std::string_view argument, Dim3 origin, Dim3 region);

}  // namespace gridsan::opencl
