// Taking strings apart, and putting numbers into words. Nothing here depends on the locale.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridsan {

std::string_view trim(std::string_view text);

/// The pieces between separators, empty ones too: there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

/// ASCII letters in lower case; other bytes as they are.
std::string lower_case(std::string_view text);

/// The number that all of `text` spells, if it fits.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

/// `1 thread`, `24 threads`.
std::string counted(std::uint64_t count, std::string_view noun);

/// `100 bytes`, `64 KiB`. Always exact.
std::string byte_size(std::uint64_t bytes);

/// A command line that a POSIX shell splits back into `words`.
std::string shell_command(std::span<const std::string> words);

}  // namespace gridsan
