// What the floating types that are narrower than a float have in common.
#pragma once

#include <istream>

namespace sycl::detail {

/// `Self` is made from a float, and has `+=` and `-=`.
template <class Self>
class NarrowFloat {
 public:
  constexpr Self& operator++() { return self() += 1; }
  constexpr Self& operator--() { return self() -= 1; }
  constexpr Self operator++(int) {
    const Self before = self();
    ++*this;
    return before;
  }
  constexpr Self operator--(int) {
    const Self before = self();
    --*this;
    return before;
  }

  friend std::istream& operator>>(std::istream& input, Self& value) {
    float wide = 0;
    input >> wide;
    value = wide;
    return input;
  }

 private:
  constexpr Self& self() { return static_cast<Self&>(*this); }
};

}  // namespace sycl::detail
