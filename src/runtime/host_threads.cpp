#include "runtime/host_threads.hpp"

#include <filesystem>
#include <fstream>
#include <string>

namespace gridsan {
namespace {

std::string name_of(const std::filesystem::path& task) {
  std::string name;
  std::getline(std::ifstream(task / "comm"), name);
  return name;
}

}  // namespace

std::optional<std::size_t> count_host_threads() try {
  // Threads inherit the process's name, whatever that starts with.
  const std::string inherited = name_of("/proc/self");
  std::size_t count = 0;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    const std::string name = name_of(task.path());
    if (name == inherited || !name.starts_with("gridsan-")) ++count;
  }
  return count;
} catch (const std::filesystem::filesystem_error&) {
  return std::nullopt;
}

}  // namespace gridsan
