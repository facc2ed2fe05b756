#include "cli/worker_processes.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <list>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "cli/signals.hpp"
#include "cli/supervisor.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// More than a Supervisor gives its program.
constexpr auto grace = 4s;
/// No job starts while this much waits for an earlier one.
constexpr std::size_t most_bytes_held = std::size_t{256} << 20U;

int checked(int result) {
  if (result < 0) throw InputError("cannot start a worker: " + system_error_text());
  return result;
}

bool read_exactly(int descriptor, void* data, std::size_t size) {
  for (auto* rest = static_cast<char*>(data); size != 0;) {
    const ssize_t got = read(descriptor, rest, size);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) return false;
    rest += got;
    size -= static_cast<std::size_t>(got);
  }
  return true;
}

/// If the other side has died, reading will tell.
void send_number(int socket, std::size_t number) { send(socket, &number, sizeof number, MSG_NOSIGNAL); }

double seconds_in(const timeval& time) {
  return std::chrono::duration<double>(std::chrono::seconds(time.tv_sec) +
                                       std::chrono::microseconds(time.tv_usec))
      .count();
}

/// A file in memory that stands for a worker's standard stream.
class Capture {
 public:
  Capture() : file_(checked(memfd_create("gridsan-output", MFD_CLOEXEC))) {
    fcntl(file_.get(), F_SETFL, O_APPEND);
  }

  void become(int stream) const { dup2(file_.get(), stream); }

  [[nodiscard]] std::string take() const {
    std::string text(std::max<off_t>(lseek(file_.get(), 0, SEEK_END), 0), '\0');
    if (text.empty()) return text;
    lseek(file_.get(), 0, SEEK_SET);
    read_exactly(file_.get(), text.data(), text.size());
    std::ignore = ftruncate(file_.get(), 0);
    return text;
  }

 private:
  FileDescriptor file_;
};

void renew_standard_input() {
  struct stat status{};
  const bool is_file = fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode);
  const FileDescriptor input(open(is_file ? "/proc/self/fd/0" : "/dev/null", O_RDONLY | O_CLOEXEC));
  dup2(input.get(), STDIN_FILENO);
}

/// In the worker. It leaves by `_Exit`, as what the stack holds is the parent's to tidy.
[[noreturn]] void serve(const Jobs& jobs, int socket) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  unblock_signals();
  try {
    for (std::size_t job = 0; read_exactly(socket, &job, sizeof job);) {
      renew_standard_input();
      const std::string answer = jobs.run(job);
      std::fflush(nullptr);
      send_number(socket, answer.size());
      write_all(socket, answer);
    }
    std::_Exit(exit_clean);
  } catch (const std::exception& error) {
    print_failure(error.what());
  } catch (const Interrupted& interrupted) {
    std::_Exit(exit_by_signal(interrupted.signal));
  }
  std::_Exit(exit_cannot_start);
}

class Worker {
 public:
  explicit Worker(const Jobs& jobs) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
    socket_.emplace(ends[0]);
    const FileDescriptor far_end(ends[1]);
    std::fflush(nullptr);
    process_ = checked(fork());
    if (process_ != 0) return;
    socket_.reset();
    output_.become(STDOUT_FILENO);
    errors_.become(STDERR_FILENO);
    serve(jobs, far_end.get());
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { end(); }

  [[nodiscard]] int socket() const { return socket_->get(); }
  [[nodiscard]] bool is_busy() const { return job_.has_value(); }
  [[nodiscard]] bool is_dead() const { return process_ == 0; }
  void signal(int number) const { kill(process_, number); }

  void start(std::size_t job) {
    job_ = job;
    send_number(socket(), job);
  }

  /// Call it when the socket has something.
  std::pair<std::size_t, JobResult> finish(bool is_reused) {
    JobResult result;
    std::size_t size = 0;
    if (!read_exactly(socket(), &size, sizeof size) ||
        !read_exactly(socket(), result.answer.emplace(size, '\0').data(), size)) {
      const int status = end();
      result = {.cause_of_death = WIFSIGNALED(status) ? signal_name(WTERMSIG(status)) : "an error"};
    }
    if (!is_reused) end();
    result.seconds = seconds_in(usage_.ru_utime) + seconds_in(usage_.ru_stime);
    result.standard_output = output_.take();
    result.standard_error = errors_.take();
    return {*std::exchange(job_, std::nullopt), std::move(result)};
  }

 private:
  int end() {
    int status = 0;
    if (is_dead()) return status;
    signal(SIGKILL);
    wait4(std::exchange(process_, 0), &status, 0, &usage_);
    return status;
  }

  Capture output_;
  Capture errors_;
  std::optional<FileDescriptor> socket_;
  pid_t process_ = 0;
  rusage usage_{};
  std::optional<std::size_t> job_;
};

std::size_t weight_of(const JobResult& result) {
  return sizeof result + (result.answer ? result.answer->size() : 0) + result.standard_output.size() +
         result.standard_error.size();
}

class Pool {
 public:
  explicit Pool(const Jobs& jobs) : jobs_(jobs), signals_(open_signals()) {}

  void run() {
    for (bool goes_on = true; goes_on && received_ < jobs_.count && stop_signal_ == 0;) {
      hand_out();
      collect(-1ms);
      // The workers need not wait while results are received.
      if (stop_signal_ == 0) hand_out();
      goes_on = stop_signal_ == 0 && pass_on();
    }
    wind_down();
    if (stop_signal_ != 0) throw Interrupted{stop_signal_};
  }

 private:
  static int open_signals() {
    std::signal(SIGCHLD, SIG_DFL);  // Were it ignored, a dead worker's id could go to a stranger.
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    return checked(signalfd(-1, &signals, SFD_CLOEXEC));
  }

  void hand_out() {
    while (started_ < jobs_.count && bytes_held_ < most_bytes_held) {
      auto idle = std::ranges::find(workers_, false, &Worker::is_busy);
      if (idle == workers_.end() && workers_.size() >= most_workers_) return;
      try {
        if (idle == workers_.end()) idle = workers_.emplace(workers_.end(), jobs_);
      } catch (const InputError&) {
        // Fewer will do, where processes or descriptors run out.
        if (workers_.empty()) throw;
        most_workers_ = workers_.size();
        return;
      }
      idle->start(started_++);
    }
  }

  /// Waits for an answer or a signal; for ever, if `patience` is negative.
  void collect(std::chrono::milliseconds patience) {
    std::vector<pollfd> watched{{.fd = signals_.get(), .events = POLLIN}};
    for (const Worker& worker : workers_)
      watched.push_back({.fd = worker.is_busy() ? worker.socket() : -1, .events = POLLIN});
    if (poll(watched.data(), watched.size(), static_cast<int>(patience.count())) <= 0) return;

    if (signalfd_siginfo signal{};
        watched[0].revents != 0 && read_exactly(signals_.get(), &signal, sizeof signal))
      stop_signal_ = static_cast<int>(signal.ssi_signo);
    auto event = watched.begin();
    for (Worker& worker : workers_)
      if ((++event)->revents != 0)
        bytes_held_ += weight_of(held_.insert(worker.finish(jobs_.reuses_workers)).first->second);
    workers_.remove_if([](const Worker& worker) { return worker.is_dead(); });
  }

  bool pass_on() {
    while (auto next = held_.extract(received_)) {
      bytes_held_ -= weight_of(next.mapped());
      if (!jobs_.receive(received_++, std::move(next.mapped()))) return false;
    }
    return true;
  }

  void wind_down() {
    for (const Worker& worker : workers_)
      if (worker.is_busy()) worker.signal(stop_signal_ != 0 ? stop_signal_ : SIGTERM);
    const auto deadline = Clock::now() + grace;
    while (std::ranges::any_of(workers_, &Worker::is_busy) && Clock::now() < deadline) collect(100ms);
    workers_.clear();
    for (auto& [job, result] : held_)
      if (result.answer) jobs_.receive(job, std::move(result));
  }

  const Jobs& jobs_;
  FileDescriptor signals_;
  std::size_t most_workers_ = jobs_.workers;
  std::list<Worker> workers_;
  std::size_t started_ = 0;
  std::size_t received_ = 0;
  std::map<std::size_t, JobResult> held_;
  std::size_t bytes_held_ = 0;
  int stop_signal_ = 0;
};

}  // namespace

void run_jobs(const Jobs& jobs) { Pool(jobs).run(); }

}  // namespace gridsan
