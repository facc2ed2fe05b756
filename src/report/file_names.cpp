#include "report/file_names.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "support/input_error.hpp"

namespace gridsan {

std::string expand_file_name(std::string_view pattern) {
  std::string name;
  for (std::string_view rest = pattern; !rest.empty();) {
    std::size_t length = 2;
    if (rest.starts_with("%p")) {
      name += std::to_string(getpid());
    } else if (rest.starts_with("%q{")) {
      const std::size_t close = rest.find('}');
      if (close == std::string_view::npos)
        throw InputError(fmt::format("`{}` has a `%q{{` with no `}}`; `%%` stands for a `%`", pattern));
      if (const char* const value = std::getenv(std::string(rest.substr(3, close - 3)).c_str()))
        name += value;
      length = close + 1;
    } else {
      name += rest.front();
      length = rest.starts_with("%%") ? 2 : 1;
    }
    rest.remove_prefix(length);
  }
  return name;
}

}  // namespace gridsan
