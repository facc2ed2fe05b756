#include "toolchain/installation.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "support/input_error.hpp"

namespace gridsan {

std::string installed(std::string_view part) {
  namespace fs = std::filesystem;
  const fs::path path = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / part;
  if (!fs::exists(path)) throw InputError(fmt::format("`{}`, a part of gridsan, is missing", path.string()));
  return path;
}

}  // namespace gridsan
