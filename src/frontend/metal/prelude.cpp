#include "frontend/metal/prelude.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "cache/disk_cache.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan::metal {
namespace {

namespace fs = std::filesystem;

/// The library or program that holds this code.
fs::path own_file() {
  Dl_info place{};
  dladdr(reinterpret_cast<const void*>(&own_file), &place);
  std::error_code error;
  const fs::path file = fs::canonical(place.dli_fname, error);
  return error ? fs::read_symlink("/proc/self/exe", error) : file;
}

std::string find_header_folder() {
  std::error_code error;
  for (fs::path folder = own_file(); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (fs::exists(folder / "include/metal/gridsan", error)) return folder / "include/metal";
  }
  throw InputError("`include/metal`, a part of gridsan, is missing");
}

/// The headers' text, and the build of gridsan that rewrites them.
std::string prelude_inputs() {
  std::error_code error;
  std::string inputs = fmt::format("{}\n", fs::last_write_time(own_file(), error).time_since_epoch().count());
  std::set<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(header_folder(), error))
    if (entry.is_regular_file(error)) files.insert(entry.path());
  for (const std::string& file : files) inputs += fmt::format("{}\n{}", file, read_file(file));
  return inputs;
}

}  // namespace

const std::string& header_folder() {
  static const std::string& folder = *new std::string(find_header_folder());
  return folder;
}

std::string_view cached_prelude(unsigned version, std::string (&precompile)(unsigned version)) {
  // Never destroyed, as a program may compile while it exits.
  static auto& preludes = *new std::map<unsigned, std::string>;
  static std::mutex mutex;
  {
    const std::scoped_lock lock(mutex);
    if (const auto known = preludes.find(version); known != preludes.end()) return known->second;
  }
  // Not under the lock, which a crash of the compiler would never give back.
  const DiskCache cache({"Metal prelude", std::to_string(version), prelude_inputs()});
  std::optional<std::string> prelude = cache.load();
  if (!prelude) cache.store(prelude.emplace(precompile(version)));
  const std::scoped_lock lock(mutex);
  return preludes.try_emplace(version, std::move(*prelude)).first->second;
}

}  // namespace gridsan::metal
