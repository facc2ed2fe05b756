#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "profiles/device_profile.hpp"
#include "profiles/hazards.hpp"
#include "report/style.hpp"
#include "support/exit_status.hpp"

namespace gridsan {
namespace {

std::string apis_of(const DeviceProfile& device) {
  std::string names;
  for (const ApiRules* const api : all_apis)
    if (device.serves(*api)) names += fmt::format("{}{}", names.empty() ? "" : ", ", api->name);
  return names;
}

std::string list_devices() {
  std::string text;
  for (const std::string& name : builtin_profile_names()) {
    const DeviceProfile device = load_profile(name);
    text += fmt::format("{:<20}{:<21}{}\n", name, apis_of(device), device.description);
  }
  return text;
}

std::string show_hazard(const Hazard& hazard) {
  constexpr std::size_t topic_width = 14;
  std::string text =
      printable(fmt::format("\nhazard {}, in {}\n", hazard.name, fmt::join(hazard.apis, " and ")));
  for (const auto& [topic, fact] : {std::pair{"trigger", describe_trigger(hazard)},
                                    {"symptom", hazard.symptom},
                                    {"workaround", hazard.workaround},
                                    {"driver", hazard.driver},
                                    {"status", hazard.fixed},
                                    {"source", hazard.source}})
    if (!fact.empty()) text += fmt::format("  {:<{}}{}\n", topic, topic_width - 2, wrap(fact, topic_width));
  return text;
}

std::string show_device(const DeviceProfile& device) {
  constexpr std::size_t key_width = 42;
  std::string text =
      printable(fmt::format("{}: {}\nAPIs: {}\n\n", device.name, device.description, apis_of(device)));
  std::vector<std::string> sources;
  for (const Figure& figure : device.figures) {
    std::string value = figure.value + (figure.confirmed ? "" : " (unconfirmed)");
    if (!figure.source.empty()) {
      if (std::ranges::count(sources, figure.source) == 0) sources.push_back(figure.source);
      value += fmt::format(" [{}]", std::ranges::find(sources, figure.source) - sources.begin() + 1);
    }
    text += fmt::format("{:<{}}{}\n", figure.key, key_width, wrap(value, key_width));
  }
  for (std::size_t index = 0; index < sources.size(); ++index)
    text += fmt::format("{}[{}] {}\n", index == 0 ? "\n" : "", index + 1, wrap(sources[index], 4));
  for (const Hazard& hazard : device.hazards) text += show_hazard(hazard);
  return text;
}

}  // namespace

int execute(const DevicesOptions& options) {
  print_output(options.device ? show_device(load_profile(*options.device)) : list_devices());
  return exit_clean;
}

}  // namespace gridsan
