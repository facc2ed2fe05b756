#include "toolchain/precompiled_prelude.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cache/disk_cache.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

/// Leaving these out lets most programs share one entry.
bool is_for_source_alone(const std::string& flag) {
  if (!starts_with_any(flag, {"-D", "-U"})) return starts_with_any(flag, {"-I", "-include"});
  return !starts_with_any(flag.substr(2), {"_", "CU", "NDEBUG"});
}

/// Clang takes system headers to be unchanged.
std::string versions_of_files(const HeaderSet& headers) {
  std::string versions;
  const auto note = [&](const fs::path& file) {
    std::error_code error;
    versions += fmt::format("{} ", fs::last_write_time(file, error).time_since_epoch().count());
  };
  for (const std::string& folder : headers.folders) note(folder);
  for (const auto& file : fs::recursive_directory_iterator(headers.folders.front())) note(file);
  return versions;
}

}  // namespace

std::optional<PrecompiledPrelude> precompiled_prelude(Words command, const HeaderSet& headers) {
  std::erase_if(command, is_for_source_alone);
  const std::string path = DiskCache({shell_command(command), versions_of_files(headers)}).reserve_file();
  if (path.empty()) return std::nullopt;
  append(command,
         {"-c", "-emit-llvm", "-Xclang", "-emit-pch", "-include" + headers.prelude, "/dev/null", "-o", path});
  return PrecompiledPrelude{path, std::move(command)};
}

}  // namespace gridsan
