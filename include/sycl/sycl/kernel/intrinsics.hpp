// The engine's intrinsics as SYCL sees them (device/intrinsics.h says what each does), and how values travel
// through them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../detail/device.hpp"

namespace sycl {
class half;
}

namespace sycl::detail {
using Bits = std::uint64_t;
using Words = unsigned __attribute__((ext_vector_type(4)));
}  // namespace sycl::detail

extern "C" {
std::size_t __gridsan_query(int what, unsigned dimension) noexcept;
int __gridsan_space(const volatile void* pointer) noexcept;
void __gridsan_barrier(int team, int fenced, int scope) noexcept;
void __gridsan_fence(int fenced, int order, int scope) noexcept;
sycl::detail::Bits __gridsan_atomic(const volatile void* address, int op, int type, sycl::detail::Bits value,
                                    sycl::detail::Bits expected, int order, int failure_order,
                                    int scope) noexcept;
sycl::detail::Bits __gridsan_collective(int team, int what, int op, int type, sycl::detail::Bits value,
                                        unsigned operand) noexcept;
std::size_t __gridsan_group_copy(void* to, const void* from, std::size_t element_bytes, std::size_t count,
                                 std::size_t to_stride, std::size_t from_stride, std::size_t event) noexcept;
void __gridsan_group_wait(std::size_t event) noexcept;
sycl::detail::Words __gridsan_image_read(void* image, unsigned sampler, sycl::detail::Words coordinates,
                                         int coordinate_type, int type) noexcept;
void __gridsan_image_write(void* image, sycl::detail::Words coordinates, sycl::detail::Words texel,
                           int type) noexcept;
void __gridsan_assertion_failed(const char* condition) noexcept;
int __gridsan_printf(const char* format, ...) noexcept;
}

namespace sycl::detail {

inline constexpr int all_memory = gridsan_fence_shared | gridsan_fence_global | gridsan_fence_image;

template <class T>
inline constexpr bool is_floating =
    std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, half>;

/// The types that the engine can compute with.
template <class T>
inline constexpr bool is_number = is_floating<T> || (std::is_integral_v<T> && sizeof(T) <= sizeof(Bits));

template <std::size_t Bytes>
using Unsigned = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t, std::conditional_t<Bytes == 4, std::uint32_t, Bits>>>;

template <std::size_t Bytes>
using Signed = std::make_signed_t<Unsigned<Bytes>>;

/// The GridsanType of a number or a pointer.
template <class T>
inline constexpr int type_code =
    is_floating<T> ? gridsan_type_f16 + __builtin_ctz(sizeof(T)) - 1
                   : gridsan_type_i8 + 2 * __builtin_ctz(sizeof(T)) + (std::is_signed_v<T> ? 0 : 1);

template <class T>
Bits to_bits(T value) {
  return __builtin_bit_cast(Unsigned<sizeof(T)>, value);
}

template <class T>
T from_bits(Bits bits) {
  return __builtin_bit_cast(T, static_cast<Unsigned<sizeof(T)>>(bits));
}

/// SYCL's last dimension varies fastest, so it is the engine's first.
template <int Dimensions>
std::size_t query(int what, int dimension) {
  return __gridsan_query(what, Dimensions - 1 - dimension);
}

}  // namespace sycl::detail
