// How device addresses are laid out. Each object sits in the middle of a slot of its own, half a tebibyte
// from either end. Slots start above the host's addresses, and nothing is mapped there.
#pragma once

#include <cstdint>

namespace gridsan::addresses {

inline constexpr unsigned slot_shift = 40;
/// The address of a launch's own object also has a 32-bit form, whose slots have this many bits.
inline constexpr unsigned short_slot_shift = 20;
/// A launch's own objects (shared and private variables, arguments) take slots from here, by their index.
inline constexpr std::uint64_t first_launch_slot = 1U << 12;
inline constexpr std::uint64_t first_memory_slot = 1U << 20;
inline constexpr std::uint64_t memory_slots = 1U << 23;

constexpr std::uint64_t slot_of(std::uint64_t address) { return address >> slot_shift; }
constexpr std::uint64_t in_slot(std::uint64_t slot) { return (2 * slot + 1) << (slot_shift - 1); }
constexpr std::uint64_t of_launch_object(std::uint64_t index) { return in_slot(first_launch_slot + index); }
/// Functions have addresses only so that pointers to them can be told apart. No object is there.
constexpr std::uint64_t of_function(std::uint64_t number) {
  return in_slot(first_launch_slot - 1) + 16 * number;
}
constexpr bool is_host(std::uint64_t address) { return address >> 47 == 0; }

}  // namespace gridsan::addresses
