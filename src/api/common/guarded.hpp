#pragma once

#include <mutex>

namespace gridsan {

/// A value that can be reached only under its lock. No callback or command may run while it is held.
template <class T>
class Guarded {
 public:
  class Access {
   public:
    Access(std::mutex& mutex, T& value) : lock_(mutex), value_(&value) {}
    T& operator*() const { return *value_; }
    T* operator->() const { return value_; }

   private:
    std::unique_lock<std::mutex> lock_;
    T* value_;
  };

  Access lock() { return {mutex_, value_}; }

  [[nodiscard]] T copy() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

 private:
  mutable std::mutex mutex_;
  T value_{};
};

}  // namespace gridsan
