#include "toolchain/scratch_folder.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() : path_(fs::absolute(fs::temp_directory_path() / "gridsan-XXXXXX")) {
  if (mkdtemp(path_.data()) == nullptr)
    throw InputError(fmt::format("cannot make the folder `{}`: {}", path_, system_error_text()));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace gridsan
