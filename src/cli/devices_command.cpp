#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "cli/commands.hpp"
#include "profiles/device_profile.hpp"
#include "report/style.hpp"
#include "support/exit_status.hpp"

namespace gridsan {
namespace {

std::string list_devices() {
  std::string text;
  for (const std::string& name : builtin_profile_names())
    text += fmt::format("{:<18}{}\n", name, load_profile(name).description);
  return text;
}

std::string show_device(const DeviceProfile& device) {
  constexpr std::size_t key_width = 36;
  std::string text = printable(fmt::format("{}: {}\n\n", device.name, device.description));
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
  return text;
}

}  // namespace

int execute(const DevicesOptions& options) {
  print_output(options.device ? show_device(load_profile(*options.device)) : list_devices());
  return exit_clean;
}

}  // namespace gridsan
