// Files that the build puts into the library. device/embedded.cpp defines these.
#pragma once

#include <string_view>

namespace gridsan::embedded {

/// Laid out as builtin_archive.hpp describes.
std::string_view builtin_archive();

// Clang's opencl-c-base.h and opencl-c.h. A null character follows each.
std::string_view base_header();
std::string_view full_header();

}  // namespace gridsan::embedded
