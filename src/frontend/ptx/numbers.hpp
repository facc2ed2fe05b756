// PTX's numeric formats and rounding modes, on a host that rounds only to nearest.
#pragma once

#include "frontend/ptx/operation.hpp"

namespace gridsan::ptx {

enum class Rounding : std::uint8_t { nearest, toward_zero, down, up };

/// `modifier` is `rz`, `rmi` or the like. An empty one means nearest.
Rounding rounding_named(std::string_view modifier);

/// The number that the bits of a scalar float stand for: a double for f64, and a float for the rest.
llvm::Value* decode(Builder& builder, llvm::Value* bits, Type type);
/// The bits of a float or a double in `type`, rounded once.
llvm::Value* encode(Builder& builder, llvm::Value* number, Type type, Rounding rounding = Rounding::nearest);
/// Likewise for an integer.
llvm::Value* encode_integer(Builder& builder, llvm::Value* integer, bool is_signed, Type type,
                            Rounding rounding);

/// Turns the bits of a subnormal into those of zero.
llvm::Value* flush_subnormal(Builder& builder, llvm::Value* bits, Type type);
/// What `.sat` and `.relu` do to a number. Both are taken from the operation.
class Clamp {
 public:
  explicit Clamp(Operation& operation)
      : saturates_(operation.take("sat")), rectifies_(operation.take("relu")) {}
  llvm::Value* apply(Builder& builder, llvm::Value* number) const;

 private:
  bool saturates_;
  bool rectifies_;
};

/// The nearest value that the integer `type` holds, to an integer that is wider and signed.
llvm::Value* saturate(Builder& builder, llvm::Value* wide, Type type);

/// A constant of the integer type of `like`.
llvm::Value* constant_like(const llvm::Value* like, std::int64_t value);

}  // namespace gridsan::ptx
