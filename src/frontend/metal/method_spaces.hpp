#pragma once

#include <string>

#include "frontend/metal/spaces.hpp"

namespace gridsan::metal {

/// The name of the GNU attribute that puts a method's object in that address space.
std::string method_attribute(const AddressSpace& space);

}  // namespace gridsan::metal
