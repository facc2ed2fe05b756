// What gridsan has compiled, on disk, found by what it was made from. The folder is GRIDSAN_CACHE_DIR, or
// else `gridsan` in the user's cache folder; an empty GRIDSAN_CACHE_DIR turns the cache off. Processes can
// share it. Whatever goes wrong with it costs only time.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace gridsan {

/// An input for what depends on gridsan itself.
std::string identity_of_this_build();

class DiskCache {
 public:
  /// The entry for an object that depends on nothing but `inputs`, and LLVM's version.
  explicit DiskCache(std::initializer_list<std::string_view> inputs);

  /// Nothing, if the entry is missing or damaged.
  [[nodiscard]] std::optional<std::string> load() const;
  void store(std::string_view object) const;

  /// The entry's path, for another program to write and read in a form of its own. Empty if there is no
  /// cache.
  [[nodiscard]] std::string reserve_file() const;

 private:
  std::string folder_;
  std::string path_;
};

}  // namespace gridsan
