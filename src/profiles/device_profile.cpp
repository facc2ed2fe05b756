#include "profiles/device_profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "abi/geometry.hpp"
#include "profiles/api.hpp"
#include "profiles/overrides.hpp"
#include "profiles/profile_file.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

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
constexpr std::uint64_t most_memory_bytes = std::uint64_t{1} << 50U;

// Values.

template <typename Type>
std::vector<Type> items_of(const Setting& setting, bool is_list, std::string_view expected) {
  const auto is_right = [](const Setting::Item& item) { return std::holds_alternative<Type>(item); };
  if (setting.is_list != is_list || !std::ranges::all_of(setting.items, is_right))
    setting.reject(fmt::format("must be {}", expected));
  std::vector<Type> values;
  values.reserve(setting.items.size());
  for (const Setting::Item& item : setting.items) values.push_back(std::get<Type>(item));
  return values;
}

bool flag(const Setting& setting) { return items_of<bool>(setting, false, "`true` or `false`").front(); }

std::string text(const Setting& setting) {
  return items_of<std::string>(setting, false, "quoted text").front();
}

std::vector<std::string> names(const Setting& setting) {
  return items_of<std::string>(setting, true, "a list of quoted names");
}

std::uint32_t count_up_to(const Setting& setting, std::uint32_t most) {
  const std::string expected = fmt::format("a number from 1 to {}", most);
  const std::int64_t value = items_of<std::int64_t>(setting, false, expected).front();
  if (value < 1 || std::cmp_greater(value, most)) setting.reject("must be " + expected);
  return static_cast<std::uint32_t>(value);
}

std::uint32_t count(const Setting& setting) {
  return count_up_to(setting, std::numeric_limits<std::uint32_t>::max());
}

std::uint32_t group_threads(const Setting& setting) { return count_up_to(setting, max_group_threads); }

std::uint32_t lanes(const Setting& setting) {
  const std::uint32_t size = count_up_to(setting, max_subgroup_lanes);
  if (!std::has_single_bit(size)) setting.reject("must be a power of two");
  return size;
}

std::uint32_t id_width(const Setting& setting) {
  const std::uint32_t bits = count(setting);
  if (bits != 32 && bits != 64) setting.reject("must be 32 or 64");
  return bits;
}

Dim3 sides(const Setting& setting) {
  const std::string expected = "three positive numbers, such as [1024, 1024, 64]";
  const auto values = items_of<std::int64_t>(setting, true, expected);
  if (values.size() != 3 || std::ranges::min(values) < 1) setting.reject("must be " + expected);
  Dim3 result{};
  std::ranges::copy(values, result.begin());
  return result;
}

std::string spell(const Setting& setting) {
  std::vector<std::string> words;
  words.reserve(setting.items.size());
  for (const Setting::Item& item : setting.items)
    words.push_back(std::visit([](const auto& value) { return fmt::format("{}", value); }, item));
  return fmt::format("{}", fmt::join(words, ", "));
}

std::uint64_t bytes(const Setting& setting) {
  const std::string spelling = spell(setting);
  const std::size_t digits = std::min(spelling.find_first_not_of("0123456789"), spelling.size());
  const auto number = parse_number<std::uint64_t>(spelling.substr(0, digits));
  constexpr std::array<std::string_view, 4> units{"", "KiB", "MiB", "GiB"};
  const auto* const unit = std::ranges::find(units, trim(std::string_view(spelling).substr(digits)));
  const auto shift = 10 * static_cast<unsigned>(unit - units.begin());
  if (setting.is_list || !number || unit == units.end() || *number > most_memory_bytes >> shift)
    setting.reject(R"(must be a size, such as 4096, "64 KiB", "512 MiB" or "2 GiB")");
  return *number << shift;
}

unsigned version_named(const Setting& setting, std::string_view spelling) {
  constexpr std::array<std::string_view, 7> known{"1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "3.0"};
  if (std::ranges::find(known, spelling) == known.end())
    setting.reject(fmt::format("takes the versions {}", fmt::join(known, ", ")));
  return static_cast<unsigned>(100 * (spelling[0] - '0') + 10 * (spelling[2] - '0'));
}

unsigned version(const Setting& setting) { return version_named(setting, text(setting)); }

std::vector<unsigned> versions(const Setting& setting) {
  if (setting.items.empty()) setting.reject("must name at least one version");
  std::vector<unsigned> all;
  for (const std::string& name : names(setting)) all.push_back(version_named(setting, name));
  return all;
}

ExitedThreads exited_threads(const Setting& setting) {
  constexpr std::array<std::string_view, 3> known{"block", "block-by-subgroup", "are-let-off"};
  const auto* const found = std::ranges::find(known, text(setting));
  if (found == known.end()) setting.reject(fmt::format("must be one of {}", fmt::join(known, ", ")));
  return static_cast<ExitedThreads>(found - known.begin());
}

CudaSupport capability(const Setting& setting) {
  const std::string spelling = text(setting);
  const std::vector<std::string_view> parts = split(spelling, '.');
  const auto major = parse_number<std::uint8_t>(parts.front());
  const auto minor = parse_number<std::uint8_t>(parts.back());
  if (parts.size() != 2 || !major || !minor || *major == 0 || *minor > 9)
    setting.reject(R"(must be a compute capability, such as "8.0")");
  return {.capability = 10U * *major + *minor};
}

// Files.

ProfileSettings builtin_settings(const BuiltinProfile& builtin) {
  return parse_profile_file(builtin.text, fmt::format("{}.toml", builtin.name));
}

const BuiltinProfile* find_builtin(std::string_view name) {
  const auto* const found = std::ranges::find(builtin_profiles, name, &BuiltinProfile::name);
  return found == builtin_profiles.end() ? nullptr : found;
}

/// Adds what the profile named by `base` has, and this one lacks.
ProfileSettings with_base(ProfileSettings settings) {
  const auto base = settings.extract("base");
  if (base.empty()) return settings;
  const BuiltinProfile* const builtin = find_builtin(text(base.mapped()));
  if (builtin == nullptr)
    base.mapped().reject(fmt::format("must be one of {}", fmt::join(builtin_profile_names(), ", ")));
  ProfileSettings inherited = with_base(builtin_settings(*builtin));
  inherited.erase("description");
  if (settings.contains("opencl.extensions")) inherited.erase("opencl.more_extensions");
  if (const auto more = settings.find("opencl.more_extensions"); more != settings.end()) {
    const std::vector<Setting::Item>& earlier = inherited[more->first].items;
    more->second.items.insert(more->second.items.begin(), earlier.begin(), earlier.end());
  }
  settings.merge(inherited);
  return settings;
}

ProfileSettings settings_of(const std::string& name_or_path) {
  if (names_profile_file(name_or_path)) {
    try {
      return parse_profile_file(read_file(name_or_path, most_file_bytes), name_or_path);
    } catch (const InputError& error) {
      throw ProfileError(error.what());
    }
  }
  if (const BuiltinProfile* const builtin = find_builtin(name_or_path)) return builtin_settings(*builtin);
  throw ProfileError(fmt::format("no device is named `{}`\nchoose from: {}; or give the path of a .toml file",
                                 name_or_path, fmt::join(builtin_profile_names(), ", ")));
}

// Keys.

enum class Need : std::uint8_t { required, optional, with_opencl };

struct Key {
  std::string_view name;
  Need need;
  void (*read)(const Setting&, DeviceProfile&);
};

OpenclSupport& opencl(DeviceProfile& device) {
  return device.opencl ? *device.opencl : device.opencl.emplace();
}

void read_extensions(const Setting& setting, DeviceProfile& device) {
  for (std::string& name : names(setting)) opencl(device).extensions.push_back(std::move(name));
}

template <auto Member, auto Read>
void set(const Setting& setting, DeviceProfile& device) {
  device.*Member = Read(setting);
}

template <auto Member, auto Read>
void set_opencl(const Setting& setting, DeviceProfile& device) {
  opencl(device).*Member = Read(setting);
}

constexpr std::array keys{
    Key{"description", Need::optional, set<&DeviceProfile::description, text>},
    Key{"launch.subgroup_size", Need::required, set<&DeviceProfile::subgroup_size, lanes>},
    Key{"launch.max_group_threads", Need::required, set<&DeviceProfile::max_group_threads, group_threads>},
    Key{"launch.max_group_size", Need::required, set<&DeviceProfile::max_group_size, sides>},
    Key{"launch.max_groups", Need::optional, set<&DeviceProfile::max_groups, sides>},
    Key{"launch.id_bits", Need::required, set<&DeviceProfile::id_bits, id_width>},
    Key{"launch.non_uniform_groups", Need::optional, set<&DeviceProfile::non_uniform_groups, flag>},
    Key{"launch.empty_launches", Need::optional, set<&DeviceProfile::empty_launches, flag>},
    Key{"launch.infers_required_group_size", Need::optional,
        set<&DeviceProfile::infers_required_group_size, flag>},
    Key{"launch.lockstep_lanes", Need::optional, set<&DeviceProfile::lockstep_lanes, flag>},
    Key{"launch.exited_threads", Need::optional, set<&DeviceProfile::exited_threads, exited_threads>},
    Key{"resident.compute_units", Need::required, set<&DeviceProfile::compute_units, count>},
    Key{"resident.groups", Need::required, set<&DeviceProfile::resident_groups, count>},
    Key{"resident.threads", Need::optional, set<&DeviceProfile::resident_threads, count>},
    Key{"resident.shared", Need::optional, set<&DeviceProfile::resident_shared_bytes, bytes>},
    Key{"memory.shared", Need::required, set<&DeviceProfile::shared_bytes, bytes>},
    Key{"memory.shared_opt_in", Need::optional, set<&DeviceProfile::opt_in_shared_bytes, bytes>},
    Key{"memory.shared_reserved", Need::optional, set<&DeviceProfile::reserved_shared_bytes, bytes>},
    Key{"memory.private", Need::required, set<&DeviceProfile::private_bytes, bytes>},
    Key{"memory.constant", Need::required, set<&DeviceProfile::constant_bytes, bytes>},
    Key{"memory.global", Need::required, set<&DeviceProfile::global_bytes, bytes>},
    Key{"memory.allocation", Need::required, set<&DeviceProfile::allocation_bytes, bytes>},
    Key{"cuda.capability", Need::optional, set<&DeviceProfile::cuda, capability>},
    Key{"opencl.platform_version", Need::with_opencl, set_opencl<&OpenclSupport::platform_version, version>},
    Key{"opencl.device_version", Need::with_opencl, set_opencl<&OpenclSupport::device_version, version>},
    Key{"opencl.language_versions", Need::with_opencl,
        set_opencl<&OpenclSupport::language_versions, versions>},
    Key{"opencl.extensions", Need::optional, read_extensions},
    Key{"opencl.more_extensions", Need::optional, read_extensions},
    Key{"opencl.features", Need::optional, set_opencl<&OpenclSupport::features, names>},
};

void reject_unknown_keys(const ProfileSettings& settings) {
  for (const auto& [name, setting] : settings) {
    if (name.starts_with("sources.") || std::ranges::find(keys, name, &Key::name) != keys.end()) continue;
    setting.reject("is no key of a profile\n`gridsan devices radeon-hd-7870` shows the usual ones");
  }
}

/// A source is given in full, or by its name in the table `sources`.
Figure figure_of(const Setting& setting, const ProfileSettings& settings) {
  const auto named = settings.find("sources." + setting.source);
  return {.key = setting.key,
          .value = spell(setting),
          .source = named == settings.end() ? setting.source : text(named->second),
          .confirmed = setting.confirmed};
}

std::string stem(std::string_view path) {
  const std::string_view file = split(path, '/').back();
  return std::string(file.substr(0, file.rfind('.')));
}

}  // namespace

bool names_profile_file(const std::string& name_or_path) {
  return name_or_path.find('/') != std::string::npos || lower_case(name_or_path).ends_with(".toml");
}

DeviceProfile load_profile(const std::string& name_or_path) { return load_profile(name_or_path, ""); }

DeviceProfile load_profile(const std::string& name_or_path, std::string_view overrides) {
  ProfileSettings settings = parse_profile_file(overrides, "overrides");
  settings.merge(with_base(settings_of(name_or_path)));
  reject_unknown_keys(settings);
  const bool has_opencl =
      std::ranges::any_of(settings, [](const auto& entry) { return entry.first.starts_with("opencl."); });

  DeviceProfile device{.name = names_profile_file(name_or_path) ? stem(name_or_path) : name_or_path};
  for (const Key& key : keys) {
    if (const auto setting = settings.find(key.name); setting != settings.end()) {
      key.read(setting->second, device);
      if (key.name != "description") device.figures.push_back(figure_of(setting->second, settings));
    } else if (key.need == Need::required || (key.need == Need::with_opencl && has_opencl)) {
      throw ProfileError(
          fmt::format("{}: `{}` is missing\nset it, or start from a built-in profile with a first line such "
                      "as base = \"{}\"",
                      name_or_path, key.name, opencl_rules.default_device));
    }
  }
  return device;
}

std::vector<std::string> builtin_profile_names() {
  std::vector<std::string> all;
  all.reserve(builtin_profiles.size());
  for (const BuiltinProfile& builtin : builtin_profiles) all.emplace_back(builtin.name);
  return all;
}

}  // namespace gridsan
