#include "cli/check_processes.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/packed_findings.hpp"
#include "cli/signals.hpp"
#include "cli/worker_processes.hpp"
#include "engine/thread_pool.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

/// A job's process writes these to its standard output, which outlasts it: one after another, each with its
/// length. A report replaces the one before it.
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

/// In the job's process.
void run_job(const CheckJob& job, double budget_seconds) {
  const FileDescriptor output(dup(STDOUT_FILENO));
  // What a kernel prints in a launch that was made up means nothing.
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  // These launches are too small to earn back the time that wide code takes to compile.
  setenv("GRIDSAN_WIDE", "never", 0);
  end_after(ITIMER_PROF, budget_seconds);
  end_after(ITIMER_REAL, wall_clock_factor * std::max(budget_seconds, 1.0));

  const auto send = [&](const Message& message) { write_all(output.get(), pack(pack(message))); };
  const auto send_report = [&](const KernelReport& report) { send({.report = report}); };
  try {
    send_report(job.check(Budget(budget_seconds), send_report));
  } catch (const InputError& error) {
    send({.refusal = error.what()});
  } catch (const std::exception& error) {
    send({.failure = fmt::format("{}", fmt::join(split(error.what(), '\n'), "; "))});
  }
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

CheckedJob conclude(const CheckJob& job, const JobResult& ended, double budget) {
  CheckedJob result{.seconds = ended.seconds};
  std::string failure = decode(ended.standard_output, job, result);
  const std::string& cause = ended.cause_of_death;
  const bool is_out_of_time = cause == signal_name(SIGPROF) || cause == signal_name(SIGALRM);
  if (!ended.answer && !is_out_of_time) failure = "its check ended with " + cause;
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

}  // namespace

void run_check_jobs(const std::vector<CheckJob>& jobs, double budget_seconds, unsigned workers,
                    const TakeResult& take) {
  run_jobs({.count = jobs.size(),
            .workers = workers != 0 ? workers : available_cores(),
            .reuses_workers = false,
            .run =
                [&](std::size_t job) {
                  run_job(jobs[job], budget_seconds);
                  return std::string();
                },
            .receive =
                [&](std::size_t job, const JobResult& ended) {
                  write_all(STDERR_FILENO, ended.standard_error);
                  take(jobs[job], conclude(jobs[job], ended, budget_seconds));
                  return true;
                }});
}

}  // namespace gridsan
