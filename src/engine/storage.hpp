#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "findings/finding.hpp"

namespace gridsan {

struct StorageShadow;

/// The bytes of an allocation, and what is known of each. Not thread-safe: commands run one at a time.
/// Ranges passed to it must lie inside it.
class Storage {
 public:
  /// Fresh bytes, all unwritten. Throws std::bad_alloc.
  explicit Storage(std::uint64_t size);
  /// Bytes that the host owns and can write directly, so they count as defined.
  explicit Storage(std::span<std::byte> host_bytes);
  ~Storage();

  /// Stays in place for the life of the storage, and is aligned to 256 bytes unless the host owns it.
  [[nodiscard]] std::byte* data() const { return bytes_.data(); }
  [[nodiscard]] std::uint64_t size() const { return bytes_.size(); }
  [[nodiscard]] bool is_hosts() const;

  /// Notes that the host has written, or can now write, these bytes.
  void mark_defined(std::uint64_t offset, std::uint64_t size);
  /// The bytes keep their values, as they often do on a device.
  void mark_unwritten(std::uint64_t offset, std::uint64_t size);
  [[nodiscard]] bool is_defined(std::uint64_t offset, std::uint64_t size) const;

  /// Copies bytes with their definedness. The ranges may overlap.
  void copy_from(const Storage& source, std::uint64_t from, std::uint64_t to, std::uint64_t size);

  /// Notes that the host reads these bytes. Gives an `incomplete-coverage` finding, once, if they include
  /// a tail that a launch fell short of and nothing has written since.
  std::optional<Finding> note_host_read(std::uint64_t offset, std::uint64_t size);

  /// For the engine alone.
  [[nodiscard]] StorageShadow& shadow() const { return *shadow_; }

 private:
  std::unique_ptr<StorageShadow> shadow_;
  std::span<std::byte> bytes_;
};

}  // namespace gridsan
