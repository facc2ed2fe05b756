// Metal's address spaces. `thread` is the generic one, to which every other converts.
#pragma once

#include <array>
#include <string_view>

#include "ir/address_spaces.hpp"

namespace gridsan::metal {

struct AddressSpace {
  std::string_view keyword;
  unsigned number;
};

inline constexpr std::array address_spaces{
    AddressSpace{"thread", address_space::generic},
    AddressSpace{"device", address_space::global},
    AddressSpace{"threadgroup", address_space::shared},
    AddressSpace{"constant", address_space::constant},
    // No kernel that gridsan runs has these.
    AddressSpace{"threadgroup_imageblock", 7},
    AddressSpace{"ray_data", 8},
    AddressSpace{"object_data", 9},
};

}  // namespace gridsan::metal
