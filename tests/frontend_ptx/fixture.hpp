// Statements are written as in CUDA, but for `%%`. In `constraints`, `p` stands for an `l` that is a pointer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gridsan::ptx {

/// The text of a module that holds the statement, once it is translated. Fails the test if that is not valid
/// IR.
std::string translated(const std::string& text, const std::string& constraints);

bool is_refused(const std::string& text, const std::string& constraints);

/// What a statement with no effects leaves in `%0`. Every operand has 64 bits.
std::optional<std::uint64_t> result_of(const std::string& text, const std::vector<std::uint64_t>& inputs);

}  // namespace gridsan::ptx
