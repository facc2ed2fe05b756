// Arithmetic on values that travel in the low bits of a 64-bit word, for atomics and collectives.
#pragma once

#include <cstdint>

#include "abi/operand_types.hpp"

namespace gridsan {

constexpr std::uint64_t mask_of(GridsanType type) { return ~std::uint64_t{0} >> (64 - 8 * size_of(type)); }

/// `op` is one that reductions can have. Bits above the type's are ignored, and are 0 in the result.
std::uint64_t combine(GridsanOperator op, GridsanType type, std::uint64_t left, std::uint64_t right);

/// The value that `op` leaves others unchanged with.
std::uint64_t identity(GridsanOperator op, GridsanType type);

}  // namespace gridsan
