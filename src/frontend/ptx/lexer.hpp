#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gridsan::ptx {

struct Token {
  enum class Kind : std::uint8_t {
    word,  ///< A name, a directive or an opcode, with its dotted parts: `%tid.x`, `.reg`, `ld.shared::cta`.
    number,
    punctuation,
    end,
  };
  Kind kind;
  std::string_view text;
};

/// The tokens point into `text`, and the last is an `end`. Throws a Refusal.
std::vector<Token> tokenize(std::string_view text);

}  // namespace gridsan::ptx
