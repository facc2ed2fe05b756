#include "profiles/device_profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "profiles/profile_file.hpp"
#include "profiles/profile_keys.hpp"
#include "profiles/profile_values.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

struct BuiltinProfile {
  std::string_view name;
  std::string_view text;
};

constexpr std::array builtin_profiles{
#include "builtin_profiles.inc"
};

constexpr std::size_t most_file_bytes = 1U << 20U;

ProfileSettings builtin_settings(const BuiltinProfile& builtin) {
  return parse_profile_file(builtin.text, fmt::format("{}.toml", builtin.name));
}

const BuiltinProfile* find_builtin(std::string_view name) {
  const auto* const found = std::ranges::find(builtin_profiles, name, &BuiltinProfile::name);
  return found == builtin_profiles.end() ? nullptr : found;
}

/// Adds what `below` has and `settings` lack. A limit replaces each API's own version of it too.
ProfileSettings lay_over(ProfileSettings settings, ProfileSettings below) {
  std::erase_if(below, [&](const auto& entry) {
    const std::string_view limit = std::string_view(entry.first).substr(entry.first.find('.') + 1);
    return is_limit(limit) && settings.contains(limit);
  });
  if (settings.contains("unit.threads") || settings.contains("unit.subgroups"))
    for (const char* key : {"unit.threads", "unit.subgroups", "resident.groups"}) below.erase(key);
  if (settings.contains("opencl.extensions")) below.erase("opencl.more_extensions");
  if (const auto more = settings.find("opencl.more_extensions"); more != settings.end()) {
    const std::vector<Setting::Item>& earlier = below[more->first].items;
    more->second.items.insert(more->second.items.begin(), earlier.begin(), earlier.end());
  }
  settings.merge(below);
  return settings;
}

/// Adds the profile named by `base`, whose own `source` and `confirmed` hold for all that comes from it.
/// Spells out each source that is given by its name in `sources`.
ProfileSettings complete(ProfileSettings settings) {
  if (const auto base = settings.extract("base")) {
    const BuiltinProfile* const builtin = find_builtin(values::text(base.mapped()));
    if (builtin == nullptr)
      base.mapped().reject(fmt::format("must be one of {}", fmt::join(builtin_profile_names(), ", ")));
    ProfileSettings inherited = complete(builtin_settings(*builtin));
    inherited.erase("description");
    for (auto& [key, setting] : inherited) {
      setting.confirmed = setting.confirmed && base.mapped().confirmed;
      if (!base.mapped().source.empty()) setting.source = base.mapped().source;
    }
    settings = lay_over(std::move(settings), std::move(inherited));
  }
  for (auto& [key, setting] : settings)
    if (const auto named = settings.find("sources." + setting.source); named != settings.end())
      setting.source = values::text(named->second);
  return settings;
}

ProfileSettings settings_of(const std::string& name_or_path) {
  if (names_profile_file(name_or_path)) {
    try {
      return complete(parse_profile_file(read_text_file(name_or_path, most_file_bytes), name_or_path));
    } catch (const InputError& error) {
      throw ProfileError(error.what());
    }
  }
  if (const BuiltinProfile* const builtin = find_builtin(name_or_path))
    return complete(builtin_settings(*builtin));
  throw ProfileError(fmt::format("no device is named `{}`\nchoose from: {}; or give the path of a .toml file",
                                 name_or_path, fmt::join(builtin_profile_names(), ", ")));
}

/// SYCL has no table of its own.
std::string table_of(const ApiRules& api) {
  return std::string(api.key == sycl_rules.key ? opencl_rules.key : api.key) + ".";
}

ProfileSettings with_limits_of(const ApiRules& api, const ProfileSettings& settings) {
  const std::string table = table_of(api);
  ProfileSettings own;
  for (const auto& [key, setting] : settings)
    if (key.starts_with(table) && is_limit(key.substr(table.size()))) own[key.substr(table.size())] = setting;
  return lay_over(std::move(own), settings);
}

DeviceProfile read_named(const ProfileSettings& settings, const std::string& name_or_path) {
  DeviceProfile device = read_profile(settings, name_or_path);
  const std::string_view file = split(name_or_path, '/').back();
  device.name = file.substr(0, file.rfind('.'));
  return device;
}

}  // namespace

bool DeviceProfile::serves(const ApiRules& api) const {
  if (api.key == cuda_rules.key) return cuda.has_value();
  if (api.key == metal_rules.key) return metal.has_value();
  return opencl && (api.key != sycl_rules.key || opencl->device_version >= 120);
}

bool names_profile_file(const std::string& name_or_path) {
  return name_or_path.find('/') != std::string::npos || lower_case(name_or_path).ends_with(".toml");
}

DeviceProfile load_profile(const std::string& name_or_path) {
  return read_named(settings_of(name_or_path), name_or_path);
}

DeviceProfile load_profile(const std::string& name_or_path, const ApiRules& api, std::string_view overrides) {
  const std::string chosen = name_or_path.empty() ? std::string(api.default_device) : name_or_path;
  const ProfileSettings settings = lay_over(parse_profile_file(overrides, "overrides"), settings_of(chosen));
  DeviceProfile device = read_named(with_limits_of(api, settings), chosen);
  if (!device.serves(api)) {
    throw ProfileError(fmt::format("the device {0} has no {1}\nthese have {1}: {2}", device.name, api.name,
                                   fmt::join(devices_serving(api), ", ")));
  }
  if (api.key == cuda_rules.key && device.subgroup_size != 32)
    throw ProfileError(fmt::format("a warp of CUDA has 32 lanes, not {}", device.subgroup_size));
  std::erase_if(device.hazards,
                [&](const Hazard& hazard) { return std::ranges::count(hazard.apis, api.name) == 0; });
  return device;
}

std::vector<std::string> builtin_profile_names() {
  std::vector<std::string> all;
  all.reserve(builtin_profiles.size());
  for (const BuiltinProfile& builtin : builtin_profiles) all.emplace_back(builtin.name);
  return all;
}

std::vector<std::string> devices_serving(const ApiRules& api) {
  std::vector<std::string> names{std::string(api.default_device)};
  for (std::string& name : builtin_profile_names())
    if (name != api.default_device && load_profile(name).serves(api)) names.push_back(std::move(name));
  return names;
}

}  // namespace gridsan
