// The state of an API library. It is never destroyed, as programs call the API from their static destructors.
#pragma once

#include "api/common/guarded.hpp"

namespace gridsan {

/// The library's one `T`.
template <class T>
T& global() {
  static auto& instance = *new T;
  return instance;
}

template <class T>
Guarded<T>::Access lock_global() {
  return global<Guarded<T>>().lock();
}

}  // namespace gridsan
