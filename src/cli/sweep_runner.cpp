#include "cli/sweep_runner.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "cli/supervisor.hpp"
#include "engine/thread_pool.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

/// Where so many points in a row launch nothing, each worker compiles for itself.
constexpr std::size_t most_warm_up_points = 1024;

}  // namespace

CoreShare share_cores(const Settings& settings, std::size_t most_processes) {
  const std::uint32_t cores = settings.workers != 0 ? settings.workers : available_cores();
  const auto processes = static_cast<std::uint32_t>(std::clamp<std::size_t>(most_processes, 1, cores));
  return {.processes = processes, .threads_each = cores / processes};
}

std::size_t points_to_run(const CheckOptions& options) {
  return options.shard.share_of(options.sweep.size());
}

Trial lost_trial(const JobResult& result) {
  Trial trial;
  trial.results.findings.push_back(
      {.kind = Kind::unsupported,
       .message =
           fmt::format("{} ended a worker of gridsan's, whose launch was not checked", result.cause_of_death),
       .help = "if memory ran out, lower --threads-on-host"});
  return trial;
}

void OutputWriter::print(std::string_view text) {
  try {
    if (!text.empty()) print_output(text);
  } catch (const InputError& error) {
    fail(error.what());
  }
}

void OutputWriter::write(const Trial& trial) {
  print(trial.printed);
  try {
    for (const Trial::File& file : trial.files) write_file(file.path, file.contents);
  } catch (const InputError& error) {
    fail(error.what());
  }
  if (!trial.output_failure.empty()) fail(trial.output_failure);
}

int OutputWriter::status() const { return has_failed_ ? exit_cannot_start : exit_clean; }

void OutputWriter::fail(std::string_view message) {
  if (!std::exchange(has_failed_, true)) print_failure(message);
}

SweepRunner::SweepRunner(const CheckOptions& options, Recorder& recorder, Attempt attempt)
    : options_(options),
      recorder_(recorder),
      attempt_(std::move(attempt)),
      progress_(points_to_run(options)) {}

void SweepRunner::warm_up() {
  while (has_more() && (options_.settings.breaks || (!has_launched_ && done_ < most_warm_up_points)))
    run_next_here();
}

int SweepRunner::finish(std::uint32_t processes) {
  if (has_more() && options_.sweep.axes().empty()) run_next_here();
  if (has_more()) {
    const std::size_t first = done_;
    progress_.show(done_, failed_);
    run_jobs({.count = points_to_run(options_) - first,
              .workers = processes,
              .run = [&](std::size_t job) { return encode_trials({attempt_(point(first + job))}); },
              .receive =
                  [&](std::size_t job, JobResult result) {
                    if (!recorder_.should_stop()) receive(first + job, std::move(result));
                    return has_more();
                  }});
    progress_.hide();
  }
  if (stop_signal_ != 0 && !recorder_.should_stop()) throw Interrupted{stop_signal_};
  // Another shard's values may be right.
  if (refused_ == options_.sweep.size()) throw InputError(first_refusal_);
  return std::max(program_status_, output_.status());
}

bool SweepRunner::has_more() const {
  return done_ < points_to_run(options_) && stop_signal_ == 0 && !recorder_.should_stop();
}

Bindings SweepRunner::point(std::size_t nth) const {
  return options_.sweep.point(options_.shard.index_of(nth));
}

void SweepRunner::run_next_here() { accept(done_, attempt_(point(done_))); }

void SweepRunner::receive(std::size_t nth, JobResult result) {
  const Trial trial = result.answer ? std::move(decode_trials(*result.answer).front()) : lost_trial(result);
  if (!result.standard_output.empty() || !result.standard_error.empty() || !trial.printed.empty())
    progress_.hide();
  output_.print(result.standard_output);
  write_all(STDERR_FILENO, result.standard_error);
  accept(nth, trial);
  // The bar would wipe out a line that is not finished.
  const auto is_open = [](const std::string& text) { return !text.empty() && !text.ends_with('\n'); };
  if (is_open(result.standard_output) || is_open(result.standard_error)) progress_.give_up();
  progress_.show(done_, failed_);
}

void SweepRunner::accept(std::size_t nth, const Trial& trial) {
  const Graded graded = recorder_.record(options_.shard.index_of(nth), trial);
  ++done_;
  if (graded.outcome == Outcome::failed) ++failed_;
  if (!trial.refusal.empty() && refused_++ == 0)
    first_refusal_ = (point(nth).empty() ? "" : "for " + describe(point(nth)) + ": ") + trial.refusal;
  has_launched_ = has_launched_ || trial.results.launches != 0;
  program_status_ = std::max(program_status_, trial.program_status);
  if (stop_signal_ == 0) stop_signal_ = trial.stop_signal;
  output_.write(trial);
}

}  // namespace gridsan
