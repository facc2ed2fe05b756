#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#define SYCL_DEVICE_COPYABLE 1

namespace sycl {

template <class T>
struct is_device_copyable : std::is_trivially_copyable<T> {};
template <class T>
inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

template <class T>
struct is_device_copyable<const T> : is_device_copyable<T> {};
template <class T, std::size_t Count>
struct is_device_copyable<std::array<T, Count>> : is_device_copyable<T> {};
template <class T>
struct is_device_copyable<std::optional<T>> : is_device_copyable<T> {};
template <class... T>
struct is_device_copyable<std::tuple<T...>> : std::conjunction<is_device_copyable<T>...> {};
template <class... T>
struct is_device_copyable<std::variant<T...>> : is_device_copyable<std::tuple<T...>> {};
template <class First, class Second>
struct is_device_copyable<std::pair<First, Second>> : is_device_copyable<std::tuple<First, Second>> {};

}  // namespace sycl
