#include "runtime/process.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <utility>

#include "runtime/filters.hpp"

namespace gridsan {
namespace {

struct Process {
  Settings settings = settings_from_environment();
  std::unique_ptr<FindingSink> sink = make_process_sink(settings);
  std::mutex mutex;
  std::map<std::string_view, Device> devices;
};

Process& process() {
  // Never destroyed: programs make API calls from their own static destructors.
  static auto& instance = *new Process;
  return instance;
}

}  // namespace

Device& process_device(const ApiRules& api) {
  const std::scoped_lock lock(process().mutex);
  try {
    return process().devices.try_emplace(api.name, api, process().settings, *process().sink).first->second;
  } catch (const ProfileError& error) {
    // The program may take that for a machine with no GPU, and end well.
    report_in_process({.kind = Kind::unsupported,
                       .message = fmt::format("the program's calls of {} were not run", api.name),
                       .notes = {error.what()},
                       .help = "choose another --device"});
    throw;
  }
}

std::vector<Device*> process_devices() {
  const std::scoped_lock lock(process().mutex);
  std::vector<Device*> devices;
  for (auto& [name, device] : process().devices) devices.push_back(&device);
  return devices;
}

void report_in_process(Finding finding) {
  if (process().settings.checks.has(finding.kind)) process().sink->report(std::move(finding));
}

}  // namespace gridsan
