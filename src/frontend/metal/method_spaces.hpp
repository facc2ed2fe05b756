#pragma once

#include <string>

#include "frontend/metal/spaces.hpp"

namespace gridsan::metal {

/// The name of the GNU attribute that puts a method's object in that address space.
std::string method_attribute(const AddressSpace& space);

/// The attribute that must follow the definition of a class that has such methods.
inline constexpr const char* class_attribute = "gridsan_rank_methods";

}  // namespace gridsan::metal
