#include "cli/check_processes.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/signals.hpp"
#include "cli/supervisor.hpp"
#include "engine/thread_pool.hpp"
#include "findings/json.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

// A job's process writes lines, each a letter and a text. A report replaces the one before it once it is
// whole.
constexpr char finding_line = 'F';
constexpr char need_line = 'N';
constexpr char input_line = 'I';
constexpr char whole_line = 'W';    ///< The verdict, and the counts of barriers and launches.
constexpr char refusal_line = 'R';  ///< One line of an InputError.
constexpr char failure_line = 'X';  ///< Why the kernel cannot be checked.

/// A process that only sleeps would never use its budget up. This many times as much ends it too.
constexpr double wall_clock_factor = 60;

std::string lines(char kind, std::string_view text) {
  std::string all;
  for (const std::string_view line : split(text, '\n')) all += fmt::format("{}{}\n", kind, line);
  return all;
}

std::string encode(const KernelReport& report) {
  std::string text;
  for (const Finding& finding : report.findings)
    text += lines(finding_line, finding_to_json(finding, JsonStrings::exact));
  for (const std::string& need : report.needs) text += lines(need_line, need);
  for (const std::string& input : report.inputs) text += lines(input_line, input);
  return text + lines(whole_line, fmt::format("{} {} {}", static_cast<int>(report.barriers),
                                              report.barrier_count, report.launches));
}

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

  const auto send = [&](const KernelReport& report) { write_all(output, encode(report)); };
  try {
    send(job.check(Budget(budget_seconds), send));
  } catch (const InputError& error) {
    write_all(output, lines(refusal_line, error.what()));
  } catch (const std::exception& error) {
    write_all(output, lines(failure_line, error.what()));
  }
  _exit(0);
}

/// Gives why the kernel cannot be checked, if that is what the process said.
std::string decode(std::string_view text, const CheckJob& job, CheckedJob& result) {
  KernelReport next;
  std::string refusal;
  std::string failure;
  // The last line may have been cut off.
  for (const std::string_view line : split(text.substr(0, text.rfind('\n') + 1), '\n')) {
    if (line.empty()) continue;
    const std::string_view rest = line.substr(1);
    switch (line.front()) {
      case finding_line: next.findings.push_back(finding_from_json(rest, JsonStrings::exact).value()); break;
      case need_line: next.needs.emplace_back(rest); break;
      case input_line: next.inputs.emplace(rest); break;
      case refusal_line: refusal += fmt::format("{}{}", refusal.empty() ? "" : "\n", rest); break;
      case failure_line: failure += fmt::format("{}{}", failure.empty() ? "" : "; ", rest); break;
      default:
        const std::vector<std::string_view> numbers = split(rest, ' ');
        next.barriers = static_cast<Barriers>(parse_number<int>(numbers.at(0)).value());
        next.barrier_count = parse_number<std::uint64_t>(numbers.at(1)).value();
        next.launches = parse_number<std::uint64_t>(numbers.at(2)).value();
        result.report = std::exchange(next, {});
        result.has_begun = true;
    }
  }
  if (!refusal.empty()) throw InputError(fmt::format("for `{}`: {}", job.name, refusal));
  return failure;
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
