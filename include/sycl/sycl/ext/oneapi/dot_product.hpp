#pragma once

#include "../../kernel/vec.hpp"

#define SYCL_EXT_ONEAPI_DOT_ACCUMULATE 1

namespace sycl::ext::oneapi {

template <class A, class B, std::enable_if_t<sizeof(A) == 1 && sizeof(B) == 1, int> = 0>
std::int32_t dot_acc(const vec<A, 4>& a, const vec<B, 4>& b, std::int32_t sum) {
  sycl::detail::for_each_index<4>([&](std::size_t index) { sum += a[index] * b[index]; });
  return sum;
}

/// Each word holds four bytes, which are signed if it is.
template <class A, class B,
          std::enable_if_t<std::is_integral_v<A> && std::is_integral_v<B> && sizeof(A) == 4 && sizeof(B) == 4,
                           int> = 0>
std::int32_t dot_acc(A a, B b, std::int32_t sum) {
  const auto bytes = [](auto word) {
    using Byte = std::conditional_t<std::is_signed_v<decltype(word)>, std::int8_t, std::uint8_t>;
    return vec<Byte, 4>(word, word >> 8, word >> 16, word >> 24);
  };
  return dot_acc(bytes(a), bytes(b), sum);
}

}  // namespace sycl::ext::oneapi
