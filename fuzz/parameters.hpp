// What the targets for arguments bind their values to.
#pragma once

#include <vector>

#include "abi/signature.hpp"
#include "runtime/device.hpp"

namespace gridsan::fuzz {

/// One of every kind, over scalars, vectors and structs with padding.
const std::vector<Parameter>& parameters();

KernelSignature kernel_with(std::vector<Parameter> parameters);

/// It allocates little at once, so that no input takes long.
Device& small_device();

}  // namespace gridsan::fuzz
