#include "engine/storage.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/host_room.hpp"
#include "engine/storage_shadow.hpp"

namespace gridsan {
namespace {

bool covers(std::uint64_t offset, std::uint64_t size, std::uint64_t byte) { return byte - offset < size; }

void note_overwritten(StorageShadow& shadow, std::uint64_t offset, std::uint64_t size) {
  if (shadow.short_launch && covers(offset, size, shadow.short_launch->offset)) shadow.short_launch.reset();
}

/// Bytes whose first is the mark, and which equal themselves shifted by one, are all marks.
bool are_all(std::span<const std::uint8_t> marks, std::uint8_t mark) {
  return marks.front() == mark && std::memcmp(marks.data(), marks.data() + 1, marks.size() - 1) == 0;
}

/// The first undefined byte in [from, end), or `end`.
std::uint64_t first_undefined(const StorageShadow& shadow, std::uint64_t from, std::uint64_t end) {
  const auto* const marks = shadow.undefined.data<std::uint8_t>();
  constexpr std::uint64_t block = 256;
  while (end - from >= block && are_all({marks + from, block}, shadow.defined_mark)) from += block;
  while (from < end && marks[from] == shadow.defined_mark) ++from;
  return from;
}

}  // namespace

Storage::Storage(std::uint64_t size) : shadow_(std::make_unique<StorageShadow>()) {
  require_room_to_allocate(size);
  shadow_->own_bytes = Pages(size);
  shadow_->undefined = Pages(size);
  shadow_->defined_mark = 0xff;
  bytes_ = {shadow_->own_bytes.data(), size};
}

Storage::Storage(std::span<std::byte> host_bytes)
    : shadow_(std::make_unique<StorageShadow>()), bytes_(host_bytes) {
  shadow_->undefined = Pages(size());
  shadow_->defined_prefix = size();
}

Storage::~Storage() = default;

bool Storage::is_hosts() const { return data() != shadow_->own_bytes.data(); }

void Storage::mark_defined(std::uint64_t offset, std::uint64_t size) {
  StorageShadow& shadow = *shadow_;
  note_overwritten(shadow, offset, size);
  const std::uint64_t end = offset + size;
  if (end <= shadow.defined_prefix) return;
  if (size == this->size()) {
    shadow.undefined.clear();
    shadow.defined_mark = 0;
  } else {
    std::memset(shadow.undefined.data() + offset, shadow.defined_mark, size);
  }
  if (offset <= shadow.defined_prefix) shadow.defined_prefix = end;
}

void Storage::mark_unwritten(std::uint64_t offset, std::uint64_t size) {
  StorageShadow& shadow = *shadow_;
  note_overwritten(shadow, offset, size);
  shadow.defined_prefix = std::min(shadow.defined_prefix, offset);
  const auto mark = static_cast<std::uint8_t>(~shadow.defined_mark);
  // Pages that were never written stay so, and take no memory.
  constexpr std::uint64_t page = 4096;
  for (const std::uint64_t end = offset + size; offset < end; offset += page) {
    const std::span marks(shadow.undefined.data<std::uint8_t>() + offset, std::min(page, end - offset));
    if (!are_all(marks, mark)) std::ranges::fill(marks, mark);
  }
}

bool Storage::is_defined(std::uint64_t offset, std::uint64_t size) const {
  StorageShadow& shadow = *shadow_;
  const std::uint64_t end = offset + size;
  if (end <= shadow.defined_prefix) return true;
  if (offset > shadow.defined_prefix) return first_undefined(shadow, offset, end) == end;
  shadow.defined_prefix = first_undefined(shadow, shadow.defined_prefix, end);
  return shadow.defined_prefix == end;
}

void Storage::copy_from(const Storage& source, std::uint64_t from, std::uint64_t to, std::uint64_t size) {
  std::memmove(data() + to, source.data() + from, size);
  if (source.is_defined(from, size)) {
    mark_defined(to, size);
    return;
  }
  note_overwritten(*shadow_, to, size);
  const std::span marks(shadow_->undefined.data<std::uint8_t>() + to, size);
  std::memmove(marks.data(), source.shadow_->undefined.data() + from, size);
  if (shadow_->defined_mark != source.shadow_->defined_mark)
    for (std::uint8_t& mark : marks) mark = ~mark;
  shadow_->defined_prefix = std::min(shadow_->defined_prefix, to);
}

std::optional<Finding> Storage::note_host_read(std::uint64_t offset, std::uint64_t size) {
  std::optional<ShortLaunch>& pending = shadow_->short_launch;
  if (!pending || !covers(offset, size, pending->offset)) return std::nullopt;
  Finding finding = std::move(pending->finding);
  pending.reset();
  return finding;
}

}  // namespace gridsan
