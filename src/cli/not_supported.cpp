#include "cli/not_supported.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/input_error.hpp"

namespace gridsan {

void refuse_as_not_supported(std::string_view what) {
  throw InputError(fmt::format("{} is not supported yet", what));
}

void refuse_planned_command(std::string_view name) {
  constexpr std::array planned{"check"};
  if (std::ranges::find(planned, name) != planned.end())
    refuse_as_not_supported(fmt::format("`gridsan {}`", name));
}

}  // namespace gridsan
