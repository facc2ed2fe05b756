// Numbers in memory and in text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "abi/signature.hpp"
#include "values/expression.hpp"

namespace gridsan {

constexpr bool is_real(ScalarType type) { return type >= ScalarType::f16; }

Number load_scalar(ScalarType type, const std::byte* from);

/// Rounds to a real type, and wraps to a whole one. For a whole type, `value` must be within 64 bits.
void store_scalar(ScalarType type, Number value, std::byte* to);

/// Throws InputError unless `value` is in the type's range, and whole if the type is.
void require_fit(ScalarType type, Number value);

/// The shortest text that reads back as the same value of the type, with no exponent up to 1e15.
std::string format_scalar(ScalarType type, Number value);

/// The scalars of an array whose elements have one layout, counted from 0 and without the padding.
class ScalarSequence {
 public:
  ScalarSequence(const ValueLayout& element, std::uint64_t elements)
      : element_(element), elements_(elements) {}

  [[nodiscard]] std::uint64_t per_element() const { return element_.scalars.size(); }
  [[nodiscard]] std::uint64_t size() const { return elements_ * per_element(); }
  [[nodiscard]] ScalarType type(std::uint64_t index) const { return scalar(index).type; }
  [[nodiscard]] std::uint64_t offset(std::uint64_t index) const {
    return index / per_element() * element_.size + scalar(index).offset;
  }

 private:
  [[nodiscard]] ValueLayout::Scalar scalar(std::uint64_t index) const {
    return element_.scalars[index % per_element()];
  }

  const ValueLayout& element_;
  std::uint64_t elements_;
};

/// Between sequences of one size. Throws InputError where a value does not fit its new type.
void convert_scalars(const ScalarSequence& from, const std::byte* source, const ScalarSequence& to,
                     std::byte* target);

}  // namespace gridsan
