// Colour, and the wrapping of prose.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace gridsan {

enum class Ink : std::uint8_t { error, warning, note, help, frame, strong };

struct Style {
  bool colour = false;

  [[nodiscard]] std::string paint(Ink ink, std::string_view text) const;
};

/// Colour if standard error is a terminal that has it, and NO_COLOR is not set.
Style standard_error_style();

/// `text` as UTF-8 with no control character but line ends, so that a source cannot steer the terminal.
std::string printable(std::string_view text);

/// Breaks `text`, which starts at column `indent`, at spaces. Every further line is indented as far.
std::string wrap(std::string_view text, std::size_t indent);

}  // namespace gridsan
