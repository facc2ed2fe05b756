#include "engine/pages.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>
#include <utility>

namespace gridsan {
namespace {

constexpr std::align_val_t alignment{256};
constexpr std::uint64_t mapped_from = std::uint64_t{128} << 10;
constexpr std::uint64_t huge_pages_from = std::uint64_t{4} << 20;

}  // namespace

Pages::Pages(std::uint64_t size) : size_(size) {
  if (size < mapped_from) {
    data_ = std::memset(::operator new(size, alignment), 0, size);
    return;
  }
  data_ = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (data_ == MAP_FAILED) throw std::bad_alloc();
  if (size >= huge_pages_from) madvise(data_, size, MADV_HUGEPAGE);
}

Pages::Pages(Pages&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

Pages::~Pages() {
  if (size_ < mapped_from)
    ::operator delete(data_, alignment);
  else
    munmap(data_, size_);
}

void Pages::clear() {
  if (size_ == 0) return;
  if (size_ < mapped_from || madvise(data_, size_, MADV_DONTNEED) != 0) std::memset(data_, 0, size_);
}

}  // namespace gridsan
