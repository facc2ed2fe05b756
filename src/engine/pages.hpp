#pragma once

#include <cstddef>
#include <cstdint>

namespace gridsan {

/// Zeroed memory, aligned to 256 bytes. A large block takes real memory only where it is written.
class Pages {
 public:
  Pages() = default;
  /// Throws std::bad_alloc.
  explicit Pages(std::uint64_t size);
  Pages(Pages&& other) noexcept;
  Pages& operator=(Pages&& other) noexcept;
  ~Pages();

  template <class T = std::byte>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(data_);
  }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Zeroes it again, and gives back the memory that it took.
  void clear();

 private:
  void* data_ = nullptr;
  std::uint64_t size_ = 0;
};

}  // namespace gridsan
