#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>
#include <utility>

#include "support/files.hpp"

namespace gridsan {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t bar_width = 24;
constexpr auto time_between_frames = 100ms;
constexpr std::string_view clear_line = "\r\x1b[K";

bool is_terminal() {
  const char* const type = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (type == nullptr || std::string_view(type) != "dumb");
}

}  // namespace

ProgressBar::ProgressBar(std::size_t total) : total_(total), has_terminal_(is_terminal()) {}

void ProgressBar::show(std::size_t done, std::size_t failed) {
  if (!has_terminal_ || done >= total_) return;
  const Clock::time_point now = Clock::now();
  if (is_shown_ && now - drawn_ < time_between_frames) return;

  std::string line =
      fmt::format("[{:<{}}] {}/{}", std::string(bar_width * done / total_, '#'), bar_width, done, total_);
  if (failed != 0) line += fmt::format(", {} failed", failed);
  if (const std::chrono::duration<double> spent = now - started_; done != 0 && spent > 2s)
    line += fmt::format(", about {:.0f} s left",
                        spent.count() / static_cast<double>(done) * static_cast<double>(total_ - done));
  write_all(STDERR_FILENO, std::string(clear_line) + line);
  is_shown_ = true;
  drawn_ = now;
}

void ProgressBar::hide() {
  if (std::exchange(is_shown_, false)) write_all(STDERR_FILENO, clear_line);
}

}  // namespace gridsan
