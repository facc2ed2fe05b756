// Debug information gives only where something starts. This guesses where it ends, from one line of C.
#pragma once

#include <cstddef>
#include <string_view>

namespace gridsan {

/// The end of the operand or call that starts at byte `start` of `line`, or else of the token there.
/// What goes on over the next line ends with this one. `start` must be inside the line.
std::size_t expression_end(std::string_view line, std::size_t start);

}  // namespace gridsan
