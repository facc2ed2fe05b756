#include "cli/supervisor.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "cli/signals.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// How long a program has to tidy up after a stop signal.
constexpr auto grace = 2s;

std::optional<pid_t> parent_of(pid_t process) {
  try {
    // PID (NAME) STATE PARENT ..., where the name may hold anything.
    const std::string status = read_file(fmt::format("/proc/{}/stat", process));
    const std::vector fields = split(split(status, ')').back(), ' ');
    return fields.size() > 2 ? parse_number<pid_t>(fields[2]) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// False if there was none to signal. A child keeps its id until it is reaped, so no stranger is hit.
bool signal_children(int signal) {
  bool any = false;
  std::error_code no_proc;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", no_proc)) {
    const auto process = parse_number<pid_t>(entry.path().filename().string());
    if (process && parent_of(*process) == getpid() && kill(*process, signal) == 0) any = true;
  }
  return any;
}

/// In the child. If the program cannot start, it writes why to `complaints`.
[[noreturn]] void start_in_child(const std::vector<std::string>& command,
                                 const std::map<std::string, std::string>& environment, int complaints) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
  try {
    become(command);
  } catch (const InputError& error) {
    write_all(complaints, error.what());
  }
  std::_Exit(EXIT_FAILURE);
}

std::string why_not_run(const std::vector<std::string>& command) {
  return fmt::format("cannot run `{}`: {}", command.front(), system_error_text());
}

}  // namespace

void become(std::vector<std::string> command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words.front(), words.data());
  throw InputError(why_not_run(command));
}

Supervisor::Supervisor() : awaited_(stop_signals()) {
  std::signal(SIGCHLD, SIG_DFL);  // Were it ignored, the kernel would discard the children's statuses.
  sigaddset(&awaited_, SIGCHLD);
  sigprocmask(SIG_BLOCK, &awaited_, &original_mask_);
  // Whatever waited for these before may have left them blocked, and a child must be able to be stopped.
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigdelset(&original_mask_, signal);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

pid_t Supervisor::start(const std::vector<std::string>& command,
                        const std::map<std::string, std::string>& environment, const std::string& log) const {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw InputError(why_not_run(command));
  const FileDescriptor from_child(ends[0]);
  pid_t child = 0;
  {
    const FileDescriptor to_parent(ends[1]);
    child = fork();
    if (child < 0) throw InputError(why_not_run(command));
    if (child == 0) {
      sigprocmask(SIG_SETMASK, &original_mask_, nullptr);
      if (!log.empty())
        dup2(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), STDERR_FILENO);
      start_in_child(command, environment, to_parent.get());
    }
  }
  std::array<char, PIPE_BUF> why{};
  if (read(from_child.get(), why.data(), why.size() - 1) > 0) throw InputError(why.data());
  return child;
}

Ending Supervisor::run(const std::vector<std::string>& command,
                       const std::map<std::string, std::string>& environment, const std::string& log) {
  ending_.reset();
  program_ = start(command, environment, log);
  while (!ending_) pause(1h);
  // Ctrl-C reaches the program too, which may have ended before gridsan's own signal was taken.
  pause(0ms);
  return *ending_;
}

bool Supervisor::wait_for_descendants(std::chrono::milliseconds patience) {
  const auto deadline = Clock::now() + patience;
  while (reap()) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (left <= 0ms) return false;
    pause(left);
  }
  return true;
}

void Supervisor::pause(std::chrono::milliseconds patience) {
  const timespec limit{.tv_sec = patience / 1s, .tv_nsec = patience % 1s / 1ns};
  siginfo_t signal{};
  if (sigtimedwait(&awaited_, &signal, &limit) > 0 && signal.si_signo != SIGCHLD) stop(signal);
  reap();
}

bool Supervisor::reap() {
  for (;;) {
    int status = 0;
    const pid_t child = waitpid(-1, &status, WNOHANG);
    if (child <= 0) return child == 0;
    if (child != program_ || ending_) continue;
    ending_ =
        WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)} : Ending{.status = WEXITSTATUS(status)};
  }
}

void Supervisor::stop(const siginfo_t& request) {
  // What the terminal sends, it sends to the whole process group.
  if (request.si_code != SI_KERNEL) signal_children(request.si_signo);
  const auto deadline = Clock::now() + grace;
  while (reap() && !ending_ && Clock::now() < deadline) std::this_thread::sleep_for(10ms);
  // Each round orphans the next generation.
  while (reap() && signal_children(SIGKILL)) std::this_thread::sleep_for(1ms);
  throw Interrupted{request.si_signo};
}

}  // namespace gridsan
