#pragma once

#include <cstdint>

#include "abi/intrinsics.h"

namespace gridsan {

constexpr bool is_floating(GridsanType type) { return type >= gridsan_type_f16; }
constexpr bool is_signed(GridsanType type) { return !is_floating(type) && type % 2 == 0; }
constexpr std::uint32_t size_of(GridsanType type) {
  return is_floating(type) ? 2U << (type - gridsan_type_f16) : 1U << (type / 2);
}
static_assert(size_of(gridsan_type_u8) == 1 && size_of(gridsan_type_i64) == 8 &&
              size_of(gridsan_type_f32) == 4);
static_assert(is_signed(gridsan_type_i16) && !is_signed(gridsan_type_u32));

}  // namespace gridsan
