// What an argument's memory holds before the launch.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "values/scalars.hpp"

namespace gridsan {

/// True for the fills that have a name, which a sweep cannot take.
bool is_fill_name(std::string_view name);

/// Writes `fill`, which is not `uninit`, to the scalars. `seed` chooses what `random` gives. Returns the fill
/// with its expressions worked out. Throws InputError.
std::string write_fill(std::string_view fill, const Bindings& names, std::string_view seed,
                       const ScalarSequence& scalars, std::byte* bytes);

}  // namespace gridsan
