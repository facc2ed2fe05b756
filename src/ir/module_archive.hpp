// A KernelModule as bytes, in the host's byte order. This header is free of LLVM.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ir/kernel_module.hpp"

namespace gridsan {

/// Goes up when a field is added.
inline constexpr int module_format = 3;

std::string pack_module(KernelModule module);

/// Nothing if the bytes are too few or too many. It cannot tell other damage.
std::optional<KernelModule> unpack_module(std::string_view bytes);

}  // namespace gridsan
