// The parts of the planned interface that this version lacks. Each is refused by name, never ignored.
// These functions throw InputError.
#pragma once

#include <string_view>

namespace gridsan {

[[noreturn]] void refuse_as_not_supported(std::string_view what);

void refuse_planned_command(std::string_view name);

}  // namespace gridsan
