// Program binaries. One holds the program's own code without the builtins, and its sources and signatures,
// so findings in a program that was loaded from a cache read the same.
#pragma once

#include <CL/cl.h>

#include <optional>
#include <string>
#include <string_view>

#include "ir/kernel_module.hpp"

namespace gridsan::opencl {

struct Binary {
  cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;
  bool uniform_groups = false;  ///< Some part was compiled with -cl-uniform-work-group-size.
  bool argument_info = false;   ///< Every part was compiled with -cl-kernel-arg-info.
  KernelModule unit;
};

/// `device` names the profile, on which the code depends through its macros.
std::string encode_binary(const Binary& binary, std::string_view device);

/// Nothing if the bytes are damaged, of another version of gridsan, or for another device.
std::optional<Binary> decode_binary(std::string_view bytes, std::string_view device);

}  // namespace gridsan::opencl
