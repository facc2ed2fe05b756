// What the classes with reference semantics share. Each has an `identity()`.
#pragma once

#include <cstddef>
#include <functional>

namespace sycl::detail {

template <class Handle>
struct Comparable {
  friend bool operator==(const Handle& one, const Handle& other) {
    return one.identity() == other.identity();
  }
  friend bool operator!=(const Handle& one, const Handle& other) { return !(one == other); }
};

struct HashOfIdentity {
  template <class Handle>
  std::size_t operator()(const Handle& handle) const {
    return std::hash<const void*>()(handle.identity());
  }
};

}  // namespace sycl::detail
