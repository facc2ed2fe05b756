// The memory behind a buffer or an image.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "image_layout.hpp"

namespace sycl::detail {

struct StorageRecord;

/// A handle. When the last one goes, the host waits for the commands that use the memory, and writes it back.
class Storage {
 public:
  /// `initial` is null, or else holds the contents until they are first needed. `owner` is kept as long as
  /// the storage. With `is_in_place`, commands work on `initial` itself. Throws sycl::exception.
  Storage(std::size_t bytes, const void* initial, std::shared_ptr<const void> owner = nullptr,
          const gridsan::ImageLayout* image = nullptr, bool is_in_place = false);

  /// Gives new storage its contents now.
  void assign(const void* contents) const;

  /// A sub-buffer.
  Storage part(std::size_t offset, std::size_t bytes) const;

  std::size_t size() const;
  bool is_part() const;
  /// Throws if it is a sub-buffer that starts where the device cannot bind one.
  void check_alignment() const;
  /// For a GlobalPointer or an ImagePointer.
  void* device_address() const;
  /// Where the host finds the bytes, in a host task or under `lock`.
  void* host_address() const;

  /// Where the contents go in the end, if anything may have written them. Null is nowhere.
  void set_final_address(void* address) const;
  void set_final_action(std::function<void(const void* contents)> action) const;
  void set_write_back(bool is_on) const;

  /// Waits for the commands that conflict with the host's access, and holds later ones back for as long as
  /// the result is kept.
  std::shared_ptr<void> lock(bool writes) const;

  const void* identity() const { return record_.get(); }

 private:
  explicit Storage(std::shared_ptr<StorageRecord> record) : record_(std::move(record)) {}

  std::shared_ptr<StorageRecord> record_;
};

/// The product, or else a size that nothing can allocate.
std::size_t bytes_in(std::size_t element_bytes, std::size_t, std::size_t, std::size_t);

/// Throws unless these elements of a buffer lie side by side.
void check_sub_buffer(int dimensions, const std::size_t* offset, const std::size_t* size,
                      const std::size_t* extent);

/// Reports that the host indexes outside an accessor's range, and gives a stand-in for the element.
void* stray_element(const void* element, std::size_t bytes, int dimensions, const std::size_t* index,
                    const std::size_t* range) noexcept;

/// Throws if an accessor's range leaves its buffer in this dimension.
void check_access_range(int dimension, std::size_t offset, std::size_t size, std::size_t extent);

}  // namespace sycl::detail
