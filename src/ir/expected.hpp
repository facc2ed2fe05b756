#pragma once

#include <llvm/Support/Error.h>

#include <stdexcept>
#include <utility>

namespace gridsan {

/// Throws an LLVM error as std::runtime_error.
inline void checked(llvm::Error error) {
  if (error) throw std::runtime_error(llvm::toString(std::move(error)));
}

template <class T>
T checked(llvm::Expected<T> result) {
  checked(result.takeError());
  return std::forward<T>(*result);
}

}  // namespace gridsan
