// The names of kinds, and the language of `--checks`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "findings/kind.hpp"

namespace gridsan {

std::optional<Kind> kind_named(std::string_view name);

/// One sentence on what a kind of finding means.
std::string_view meaning_of(Kind kind);

/// Reads a comma list, from left to right: `+kind` turns one on and `-kind` off; `none`, `default` and `all`
/// start afresh. A list that starts with a bare kind has only the kinds that it names. Throws InputError.
CheckSet parse_checks(std::string_view list);

/// A list that `parse_checks` reads back.
std::string format_checks(CheckSet checks);

}  // namespace gridsan
