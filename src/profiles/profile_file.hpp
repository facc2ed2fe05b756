// The settings in a profile's TOML file, with the line of each. The TOML library stays behind this header.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gridsan {

/// `key = VALUE`, or `key = { value = VALUE, source = "…", confirmed = false }`.
struct Setting {
  using Item = std::variant<bool, std::int64_t, std::string>;

  std::string key;  ///< With its table: `launch.id_bits`.
  std::string place;
  std::vector<Item> items;  ///< One, unless it is a list.
  bool is_list = false;
  std::string source;
  bool confirmed = true;

  /// Throws a ProfileError that gives the key and the line, and then `complaint`.
  [[noreturn]] void reject(std::string_view complaint) const;
};

using ProfileSettings = std::map<std::string, Setting, std::less<>>;

/// Throws ProfileError.
ProfileSettings parse_profile_file(std::string_view text, const std::string& path);

}  // namespace gridsan
