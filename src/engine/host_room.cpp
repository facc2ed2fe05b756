#include "engine/host_room.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <limits>
#include <new>
#include <optional>
#include <vector>

#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t mebibyte = 1 << 20;
/// Enough to report with, and for what workers write between two looks.
constexpr std::uint64_t reserve = 128 * mebibyte;
/// An allocation is taken to be written soon, up to this much of it.
constexpr std::uint64_t likely_written = 1024 * mebibyte;
constexpr std::uint64_t bytes_between_looks = 16 * mebibyte;
constexpr std::chrono::milliseconds time_between_looks{10};

std::string text_of(const std::string& path) try { return read_file(path); } catch (const InputError&) {
  return {};
}

/// From a line such as `MemAvailable:  1024 kB`, in bytes. An empty name takes a number that stands alone.
std::optional<std::uint64_t> field(std::string_view text, std::string_view name) {
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with(name)) continue;
    const std::optional number =
        parse_number<std::uint64_t>(split(trim(line.substr(name.size())), ' ').front());
    return number && line.ends_with("kB") ? *number << 10 : number;
  }
  return std::nullopt;
}

std::uint64_t less(std::uint64_t from, std::uint64_t amount) { return from - std::min(from, amount); }

std::uint64_t machine_room(const std::string& root) {
  const std::string figures = text_of(root + "/proc/meminfo");
  const std::optional available = field(figures, "MemAvailable:");
  return available ? *available + field(figures, "SwapFree:").value_or(0) : unlimited;
}

/// The system takes back a container's cache of files before it kills anything.
std::uint64_t container_room(const std::string& root) {
  const std::string folder = root + "/sys/fs/cgroup/memory.";
  const std::optional limit = field(text_of(folder + "max"), "");
  if (!limit) return unlimited;
  const std::string figures = text_of(folder + "stat");
  return less(*limit, field(figures, "anon ").value_or(0) + field(figures, "shmem ").value_or(0));
}

/// Linux leaves this limit to the program.
std::uint64_t own_room(const std::string& root) {
  rlimit limit{};
  if (getrlimit(RLIMIT_RSS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return less(limit.rlim_cur, field(text_of(root + "/proc/self/status"), "VmRSS:").value_or(0));
}

/// True for one call in each `bytes_between_looks`.
bool is_due(std::atomic<std::uint64_t>& total, std::uint64_t bytes) {
  const std::uint64_t before = total.fetch_add(bytes);
  return before / bytes_between_looks != (before + bytes) / bytes_between_looks;
}

std::uint64_t bytes_not_resident(const void* start, std::uint64_t bytes) {
  const auto page = static_cast<std::uint64_t>(getpagesize());
  const std::uint64_t into_page = std::bit_cast<std::uint64_t>(start) % page;
  std::vector<unsigned char> pages((into_page + bytes + page - 1) / page);
  auto* const first_page = static_cast<std::byte*>(const_cast<void*>(start)) - into_page;
  if (mincore(first_page, into_page + bytes, pages.data()) != 0) return 0;
  return page * std::ranges::count_if(pages, [](unsigned char flags) { return (flags & 1) == 0; });
}

}  // namespace

std::uint64_t host_room(const std::string& root) {
  return std::min({machine_room(root), container_room(root), own_room(root)});
}

void require_room_to_allocate(std::uint64_t bytes) {
  static std::atomic<std::uint64_t> total = 0;
  // Twice the reserve, so that this is the refusal that a program meets first.
  if (is_due(total, bytes) && host_room() < std::min(bytes, likely_written) + 2 * reserve)
    throw std::bad_alloc();
}

void require_room_to_write(const void* start, std::uint64_t bytes) {
  static std::atomic<std::uint64_t> total = 0;
  if (!is_due(total, bytes)) return;
  const std::uint64_t room = less(host_room(), reserve);
  if (room < bytes && room < bytes_not_resident(start, bytes)) throw std::bad_alloc();
}

void require_room_to_go_on() {
  using Clock = std::chrono::steady_clock;
  static std::atomic<Clock::time_point> last_look = Clock::now();
  const Clock::time_point now = Clock::now();
  if (now - last_look.load() < time_between_looks) return;
  last_look = now;
  if (host_room() < reserve) throw std::bad_alloc();
}

}  // namespace gridsan
