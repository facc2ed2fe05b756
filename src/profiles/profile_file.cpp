#include "profiles/profile_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include "profiles/device_profile.hpp"

namespace gridsan {
namespace {

Setting::Item read_item(const toml::node& node, const Setting& setting) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* number = node.as_integer()) return number->get();
  if (const auto* text = node.as_string()) return text->get();
  // Versions and times are read from text: 1.2, 3.0.
  if (const auto* real = node.as_floating_point()) return fmt::format("{:#}", real->get());
  setting.reject("must hold numbers, quoted text, `true` or `false`");
}

void read_value(const toml::node& node, Setting& setting) {
  setting.is_list = node.is_array();
  if (const toml::array* list = node.as_array()) {
    for (const toml::node& element : *list) setting.items.push_back(read_item(element, setting));
  } else {
    setting.items.push_back(read_item(node, setting));
  }
}

void read_annotated_value(const toml::table& fields, Setting& setting) {
  if (!fields.contains("value")) setting.reject("has no `value`");
  for (const auto& [name, field] : fields) {
    if (name == "value") {
      read_value(field, setting);
    } else if (name == "source" && field.is_string()) {
      setting.source = field.as_string()->get();
    } else if (name == "confirmed" && field.is_boolean()) {
      setting.confirmed = field.as_boolean()->get();
    } else {
      setting.reject(fmt::format(
          "has a wrong `{}`; write {{ value = 32, source = \"manual\", confirmed = false }}", name.str()));
    }
  }
}

void add_setting(const std::string& key, const toml::node& node, const std::string& path,
                 ProfileSettings& settings) {
  Setting& setting = settings[key];
  setting = {.key = key, .place = fmt::format("{}:{}", path, node.source().begin.line)};
  if (const toml::table* fields = node.as_table()) {
    read_annotated_value(*fields, setting);
  } else {
    read_value(node, setting);
  }
}

/// A table is a single setting if it has a `value`, or stands in braces within another.
void add_table(const std::string& prefix, const toml::table& table, const std::string& path,
               ProfileSettings& settings) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    const toml::table* const inner = node.as_table();
    if (inner != nullptr && !inner->contains("value") && (prefix.empty() || !inner->is_inline()))
      add_table(key + ".", *inner, path, settings);
    else
      add_setting(key, node, path, settings);
  }
}

toml::table parse_toml(std::string_view text, const std::string& path) {
  try {
    return toml::parse(text, std::string_view(path));
  } catch (const toml::parse_error& error) {
    throw ProfileError(fmt::format("{}:{}: {}", path, error.source().begin.line, error.description()));
  }
}

}  // namespace

void Setting::reject(std::string_view complaint) const {
  throw ProfileError(fmt::format("{}: `{}` {}", place, key, complaint));
}

ProfileSettings parse_profile_file(std::string_view text, const std::string& path) {
  ProfileSettings settings;
  add_table("", parse_toml(text, path), path, settings);
  return settings;
}

}  // namespace gridsan
