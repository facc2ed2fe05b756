#pragma once

#include <chrono>
#include <cstddef>

namespace gridsan {

/// A line on standard error that is redrawn in place, if that is a terminal. It leaves nothing behind.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { hide(); }

  void show(std::size_t done, std::size_t failed);
  /// Call it before writing anything else.
  void hide();
  /// Shows nothing from now on.
  void give_up() { has_terminal_ = false; }

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t total_;
  bool has_terminal_;
  bool is_shown_ = false;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
};

}  // namespace gridsan
