#include "cli/check_processes.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/packed_findings.hpp"
#include "cli/signals.hpp"
#include "cli/supervisor.hpp"
#include "engine/thread_pool.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

/// A job's process writes these one after another, each with its length. A report replaces the one before it.
struct Message {
  std::optional<KernelReport> report;
  std::string refusal;  ///< An InputError.
  std::string failure;  ///< Why the kernel cannot be checked.
};

/// A process that only sleeps would never use its budget up. This many times as much ends it too.
constexpr double wall_clock_factor = 60;

void end_after(int timer, double seconds) {
  const auto micros = static_cast<std::int64_t>(std::ceil(seconds * 1e6));
  const itimerval when{.it_value = {.tv_sec = micros / 1'000'000, .tv_usec = micros % 1'000'000}};
  setitimer(timer, &when, nullptr);
}

[[noreturn]] void be_job(const CheckJob& job, double budget_seconds, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  // What a kernel prints in a launch that was made up means nothing.
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  // These launches are too small to earn back the time that wide code takes to compile.
  setenv("GRIDSAN_WIDE", "never", 0);
  end_after(ITIMER_PROF, budget_seconds);
  end_after(ITIMER_REAL, wall_clock_factor * std::max(budget_seconds, 1.0));

  const auto send = [&](const Message& message) { write_all(output, pack(pack(message))); };
  const auto send_report = [&](const KernelReport& report) { send({.report = report}); };
  try {
    send_report(job.check(Budget(budget_seconds), send_report));
  } catch (const InputError& error) {
    send({.refusal = error.what()});
  } catch (const std::exception& error) {
    send({.failure = fmt::format("{}", fmt::join(split(error.what(), '\n'), "; "))});
  }
  _exit(0);
}

/// Gives why the kernel cannot be checked, if that is what the process said.
std::string decode(std::string_view bytes, const CheckJob& job, CheckedJob& result) {
  archive::Reader reader(bytes);
  // The last may have been cut off.
  while (std::optional<Message> message = unpack<Message>(reader.read<std::string>())) {
    if (!message->refusal.empty()) throw InputError(fmt::format("for `{}`: {}", job.name, message->refusal));
    if (!message->report) return message->failure;
    result.report = std::move(*message->report);
    result.has_begun = true;
  }
  return {};
}

CheckedJob conclude(const CheckJob& job, std::string_view text, int status, const rusage& usage,
                    double budget) {
  const auto seconds = [](const timeval& time) { return time.tv_sec + time.tv_usec / 1e6; };
  CheckedJob result{.seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime)};
  std::string failure = decode(text, job, result);
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  const bool is_out_of_time = signal == SIGPROF || signal == SIGALRM;
  if (status != 0 && !is_out_of_time)
    failure = "its check ended with " + (signal != 0 ? signal_name(signal) : "an error of the compiler");
  if (!failure.empty()) {
    result.report.findings.push_back({.kind = Kind::unsupported,
                                      .message = "gridsan cannot check this kernel: " + failure,
                                      .location = job.place,
                                      .kernel = job.name,
                                      .identity = "failure"});
  } else if (!result.has_begun) {
    result.report.findings.push_back(describe_undecided(job.name, job.place, out_of_time_words(budget)));
  }
  return result;
}

/// The processes that are running. Signals are blocked and waited for, so that none is missed.
class Pool {
 public:
  Pool(const std::vector<CheckJob>& jobs, double budget_seconds) : jobs_(jobs), budget_(budget_seconds) {
    sigaddset(&awaited_, SIGCHLD);
    std::signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited_, nullptr);
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    for (const auto& [process, running] : running_) {
      kill(process, SIGKILL);
      waitpid(process, nullptr, 0);
    }
    sigprocmask(SIG_UNBLOCK, &awaited_, nullptr);
  }

  void run(unsigned workers, const TakeResult& take) {
    std::map<std::size_t, CheckedJob> results;
    int stop_signal = 0;
    for (std::size_t next = 0; stop_signal == 0 && (next < jobs_.size() || !running_.empty());) {
      if (next < jobs_.size() && running_.size() < workers) {
        start(next++);
      } else if (const int signal = sigwaitinfo(&awaited_, nullptr); signal > 0 && signal != SIGCHLD) {
        stop_signal = signal;
      } else {
        reap(results);
      }
    }
    for (const auto& [job, result] : results) take(jobs_[job], result);
    if (stop_signal != 0) throw Interrupted{stop_signal};
  }

 private:
  struct Running {
    std::size_t job;
    std::unique_ptr<FileDescriptor> output;
  };

  void start(std::size_t job) {
    auto output = std::make_unique<FileDescriptor>(memfd_create("gridsan-check", MFD_CLOEXEC));
    const pid_t process = *output ? fork() : -1;
    if (process < 0) throw InputError("cannot start a process: " + system_error_text());
    if (process == 0) be_job(jobs_[job], budget_, output->get());
    running_.emplace(process, Running{job, std::move(output)});
  }

  void reap(std::map<std::size_t, CheckedJob>& results) {
    for (auto each = running_.begin(); each != running_.end();) {
      int status = 0;
      rusage usage{};
      if (wait4(each->first, &status, WNOHANG, &usage) != each->first) {
        ++each;
        continue;
      }
      const Running ended = std::move(each->second);
      each = running_.erase(each);
      std::string text(lseek(ended.output->get(), 0, SEEK_END), '\0');
      text.resize(std::max<ssize_t>(pread(ended.output->get(), text.data(), text.size(), 0), 0));
      results[ended.job] = conclude(jobs_[ended.job], text, status, usage, budget_);
    }
  }

  const std::vector<CheckJob>& jobs_;
  double budget_;
  sigset_t awaited_ = stop_signals();
  std::map<pid_t, Running> running_;
};

}  // namespace

void run_check_jobs(const std::vector<CheckJob>& jobs, double budget_seconds, unsigned workers,
                    const TakeResult& take) {
  Pool(jobs, budget_seconds).run(workers != 0 ? workers : available_cores(), take);
}

}  // namespace gridsan
