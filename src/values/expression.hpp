// The arithmetic that may stand for a number on the command line.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gridsan {

/// Holds every value of every scalar type exactly.
using Number = long double;
static_assert(std::numeric_limits<Number>::digits >= 64);

/// The values of the swept names.
using Bindings = std::map<std::string, std::int64_t>;

/// With `whole`, division truncates as in C, and a fraction or an overflow of 64 bits is refused.
enum class Arithmetic : std::uint8_t { whole, real };

/// Cuts a list at the commas outside brackets, and at the `x` of `64x16`. Throws InputError.
std::vector<std::string_view> split_expressions(std::string_view list, const Bindings& names);

/// Throws InputError.
Number evaluate(std::string_view expression, Arithmetic arithmetic, const Bindings& names);

/// A list of whole numbers that are not negative. Throws InputError.
std::vector<std::uint64_t> evaluate_sizes(std::string_view list, const Bindings& names);

/// True for the names of functions and constants, which a sweep cannot take.
bool is_builtin_name(std::string_view name);

/// Throws InputError for a list such as `1,024`, which was hardly meant as 1 and 24.
void refuse_thousands(std::string_view list);

}  // namespace gridsan
