// An array is an image in device memory, and its handle is that image's address.
#pragma once

#include "api/cuda/allocation.hpp"

namespace gridsan::cuda {

/// Refuses what is no live array. `what` is a phrase for it.
Allocation require_array(cudaArray_const_t array, std::string_view what);

/// One texel of this format. Refuses a format that a texture cannot have.
ImageLayout layout_of(const cudaChannelFormatDesc& format);

}  // namespace gridsan::cuda
