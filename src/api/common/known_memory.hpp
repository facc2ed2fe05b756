// An allocation that the program knows by a pointer, and the mistakes that it can make with one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "api/common/refusal.hpp"
#include "runtime/device.hpp"

namespace gridsan {

/// In each function, `what` is a phrase for the pointer: "the source".
struct KnownMemory {
  Memory memory;  ///< Null once it is freed.
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  LazyLocation created;
  LazyLocation freed;
  std::shared_ptr<void> pages;  ///< From `map_host_pages`, if that is where it lies.

  /// Takes all but `pages` from an object, live or freed.
  void describe(Memory object);

  /// How many bytes lie between `start` and the end; 0 if it is outside.
  [[nodiscard]] std::uint64_t room_from(std::uint64_t start) const;

  [[nodiscard]] Misuse use_after_free(std::string_view what) const;
  [[nodiscard]] Misuse overrun(std::string_view what, std::uint64_t start, std::uint64_t bytes) const;
  /// Nothing if it is live, and `pointer` is its start.
  [[nodiscard]] std::optional<Misuse> objection_to_free(const void* pointer) const;
  /// `noun` names the kind of memory, and `call` what frees it.
  void report_leak(Device& device, std::string_view noun, std::string_view call) const;
};

/// Nothing if the host has memory at all these addresses.
std::optional<Misuse> host_overrun(std::string_view what, std::uint64_t start, std::uint64_t bytes);

/// Nothing unless two runs of `bytes` share some, but not all.
std::optional<Misuse> partial_overlap(std::uint64_t one, std::uint64_t other, std::uint64_t bytes);

}  // namespace gridsan
