// array and array_ref.
#pragma once

#include "vector.h"

namespace metal {

using std::initializer_list;

template <class T, size_t N>
struct array {
  using value_type = T;
  using size_type = size_t;

  T __elements[N == 0 ? 1 : N];

  static constexpr size_t size() { return N; }
  static constexpr size_t max_size() { return N; }
  static constexpr bool empty() { return N == 0; }

#define ACCESSORS(qualifier)                                                              \
  constexpr qualifier T& operator[](size_t index) qualifier { return __elements[index]; } \
  constexpr qualifier T& front() qualifier { return __elements[0]; }                      \
  constexpr qualifier T& back() qualifier { return __elements[N - 1]; }                   \
  constexpr qualifier T* data() qualifier { return __elements; }                          \
  constexpr qualifier T* begin() qualifier { return __elements; }                         \
  constexpr qualifier T* end() qualifier { return __elements + N; }
  __GRIDSAN_FOR_QUALIFIERS(ACCESSORS)
#undef ACCESSORS
};

template <class T>
class array_ref {
 public:
  constexpr array_ref() = default;
  constexpr array_ref(const T* first, size_t length) : first_(first), length_(length) {}
  template <size_t N>
  constexpr array_ref(const T (&elements)[N]) : array_ref(elements, N) {}
  template <size_t N>
  constexpr array_ref(const array<T, N>& elements) : array_ref(elements.data(), N) {}

  constexpr size_t size() const { return length_; }
  constexpr bool empty() const { return length_ == 0; }
  constexpr const T& operator[](size_t index) const { return first_[index]; }

 private:
  const T* first_ = nullptr;
  size_t length_ = 0;
};

template <class T>
constexpr array_ref<T> make_array_ref(const T* first, size_t length) {
  return {first, length};
}

template <class T, size_t N>
constexpr array_ref<T> make_array_ref(const T (&elements)[N]) {
  return elements;
}

}  // namespace metal
