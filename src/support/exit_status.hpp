#pragma once

namespace gridsan {

inline constexpr int exit_clean = 0;
inline constexpr int exit_errors_found = 1;
inline constexpr int exit_cannot_start = 2;
inline constexpr int exit_not_all_checked = 3;

/// As a shell reports a process that a signal ended.
constexpr int exit_by_signal(int signal) { return 128 + signal; }

}  // namespace gridsan
