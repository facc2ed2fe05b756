#include "runtime/command_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <variant>

#include "runtime/command_race.hpp"
#include "runtime/pool_transfers.hpp"
#include "runtime/pools.hpp"

namespace gridsan {
namespace {

LazyLocation creation_of(const Storage* storage, std::span<const Memory> objects) {
  const auto found = std::ranges::find_if(
      objects, [storage](const Memory& object) { return object && object->storage.get() == storage; });
  return found == objects.end() ? LazyLocation{} : (*found)->created;
}

Finding describe_failure(const Submission& submission, std::string_view reason) {
  return {.kind = Kind::unsupported,
          .message = fmt::format("gridsan could not carry out `{}`: {}", submission.name, reason),
          .location = submission.caller ? submission.caller() : std::nullopt};
}

}  // namespace

bool CommandRunner::run(Command& command, const Turn& turn) {
  try {
    prepare(turn);
    apply_pool_marks(command, turn);
    dispatch(command, turn);
    return true;
  } catch (const std::bad_alloc&) {
    sink_.report(describe_failure(*turn.submission, "this machine has too little memory"));
  } catch (const std::exception& error) {
    sink_.report(describe_failure(*turn.submission, error.what()));
  }
  return false;
}

void CommandRunner::check_free(const MemoryObject& object, const LazyLocation& caller,
                               const Clock& seen_by_host) {
  if (!checks_.has(Kind::use_after_free)) return;
  const std::scoped_lock lock(history_mutex_);
  if (const CommandAccess* user = history_.unawaited(*object.storage, seen_by_host))
    sink_.report(describe_early_free(object, caller, *user, api_));
}

void CommandRunner::prepare(const Turn& turn) {
  const std::scoped_lock lock(history_mutex_);
  history_.prepare(turn);
}

void CommandRunner::apply_pool_marks(Command& command, const Turn& turn) {
  pools_.catch_up(*turn.marks);
  for (Finding& finding : fit_to_pools(command, *turn.marks, *turn.submission))
    if (checks_.has(finding.kind)) sink_.report(std::move(finding));
}

void CommandRunner::dispatch(Command& command, const Turn& turn) {
  if (auto* kernel = std::get_if<LaunchCommand>(&command))
    launch(*kernel, turn);
  else if (const auto* copy = std::get_if<CopyCommand>(&command))
    conclude(transfer(*copy), std::array{copy->from.memory, copy->to.memory}, turn);
  else if (const auto* fill = std::get_if<FillCommand>(&command))
    conclude(transfer(*fill), {&fill->to.memory, 1}, turn);
  else if (const auto* access = std::get_if<HostAccessCommand>(&command))
    conclude(transfer(*access), {&access->place.memory, 1}, turn);
  else if (const auto* release = std::get_if<FreeCommand>(&command))
    free(*release->memory, turn);
}

void CommandRunner::free(const MemoryObject& object, const Turn& turn) {
  Clock before = turn.before;
  before.join(turn.seen_by_host);
  check_free(object, turn.submission->caller, before);
  memory_.retire(object, turn.submission->caller);
}

void CommandRunner::launch(LaunchCommand& command, const Turn& turn) {
  sink_.begin_launch(command.program->module().kernels.at(command.kernel).name);
  if (volume(command.geometry.threads) == 0) return;
  KernelOutcome outcome = command.program->run(
      {.kernel = command.kernel,
       .geometry = command.geometry,
       .arguments = std::move(command.arguments),
       .caller = turn.submission->caller,
       .record_footprints = turn.may_be_unordered && !command.cannot_race && checks_.has(Kind::data_race),
       .observations = command.observations,
       .pool_marks = turn.marks->empty() ? nullptr : turn.marks.get()});
  if (command.on_footprint) std::ranges::for_each(outcome.footprints, command.on_footprint);
  // The host can now overwrite, unseen, whatever undefined bytes the kernel has left in its memory.
  for (const Footprint& footprint : outcome.footprints)
    if (footprint.writes && footprint.storage->is_hosts())
      footprint.storage->mark_defined(0, footprint.storage->size());
  if (outcome.fault && command.on_fault) command.on_fault(*outcome.fault);
  check_races(turn, command.program->module().kernels.at(command.kernel).name, std::move(outcome.footprints),
              command.held);
}

void CommandRunner::conclude(TransferOutcome outcome, std::span<const Memory> objects, const Turn& turn) {
  if (outcome.finding && checks_.has(outcome.finding->kind)) {
    outcome.finding->relate(turn.submission->caller, "the host reads it here");
    sink_.report(std::move(*outcome.finding));
  }
  check_races(turn, {}, std::move(outcome.footprints), objects);
}

void CommandRunner::check_races(const Turn& turn, const std::string& kernel,
                                std::vector<Footprint> footprints, std::span<const Memory> objects) {
  if (!checks_.has(Kind::data_race) && !checks_.has(Kind::use_after_free)) return;
  const std::scoped_lock lock(history_mutex_);
  history_.add(turn, kernel, std::move(footprints), [this, &objects](const CommandConflict& conflict) {
    if (checks_.has(Kind::data_race) && is_news(conflict))
      sink_.report(describe_conflict(conflict, creation_of(conflict.storage, objects), api_));
  });
}

bool CommandRunner::is_news(const CommandConflict& conflict) {
  const Severity severity = severity_of(conflict);
  const auto [entry, is_first] = reported_.try_emplace(identity_of(conflict), severity);
  if (!is_first && entry->second >= severity) return false;
  entry->second = severity;
  return true;
}

}  // namespace gridsan
