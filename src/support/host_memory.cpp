#include "support/host_memory.hpp"

#include <sys/sysinfo.h>

#include <algorithm>
#include <limits>

#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t machine_bytes() {
  struct sysinfo machine{};
  return sysinfo(&machine) == 0 ? (machine.totalram + machine.totalswap) * machine.mem_unit : unlimited;
}

std::uint64_t container_bytes() {
  try {
    return parse_number<std::uint64_t>(trim(read_file("/sys/fs/cgroup/memory.max"))).value_or(unlimited);
  } catch (const InputError&) {
    return unlimited;
  }
}

}  // namespace

std::uint64_t host_memory_bytes() {
  static const std::uint64_t bytes = std::min(machine_bytes(), container_bytes());
  return bytes;
}

}  // namespace gridsan
