#include "check/replayer.hpp"

#include <algorithm>

#include "engine/observations.hpp"
#include "support/input_error.hpp"
#include "values/arguments.hpp"

namespace gridsan {
namespace {

constexpr int most_enlargements = 12;
/// One launch may take this part of a kernel's budget.
constexpr double part_for_a_launch = 0.1;

Settings settings_for(const Target& target, const Budget& budget) {
  Settings settings = target.settings;
  settings.workers = 1;
  settings.checks.set(Kind::incomplete_coverage, false);
  const double limit = part_for_a_launch * budget.seconds();
  settings.timeout_seconds =
      settings.timeout_seconds == 0 ? limit : std::min(settings.timeout_seconds, limit);
  return settings;
}

}  // namespace

bool is_divergence(const Finding& finding) {
  return finding.kind == Kind::barrier_divergence ||
         (finding.kind == Kind::subgroup_misuse && !finding.subject);
}

const Finding* Replay::find(const Finding& like) const {
  const std::string key = defect_key(like);
  const auto found = std::ranges::find_if(findings, [&](const Finding& each) {
    return each.severity >= like.severity && is_divergence(each) == is_divergence(like) &&
           defect_key(each) == key;
  });
  return found == findings.end() || end == End::refused ? nullptr : &*found;
}

Replayer::Replayer(const Target& target, const KernelFacts& facts, KernelModule module, const Budget& budget)
    : target_(target),
      facts_(facts),
      budget_(budget),
      device_(target.api, settings_for(target, budget), sink_),
      program_(device_.load(std::move(module))),
      planner_(target, facts, device_.profile()) {}

std::optional<Location> Replayer::locate(const SourcePosition& position) const {
  return program_->locate(position.line != 0 ? position : facts_.inputs.position);
}

BoundArguments Replayer::bind(const Plan& plan) {
  return bind_arguments(facts_.inputs, planner_.spell(plan).values, {}, device_);
}

void Replayer::read_pinned_values(LaunchLimits& limits) {
  const BoundArguments bound = bind(planner_.plan(limits.least_size, {}));
  for (std::size_t index = 0; index < facts_.inputs.parameters.size(); ++index) {
    const Parameter& input = facts_.inputs.parameters[index];
    if (!planner_.is_pinned(index) || !is_given_by_value(input)) continue;
    if (input.kind == ParameterKind::value) {
      const std::byte* const slot = bound.arguments.block.data() + input.offset;
      limits.pinned[index].assign(slot, slot + input.size);
    } else {
      const MemoryObject& memory = *bound.arrays.at(input.name).memory();
      limits.pinned[index].assign(memory.storage->data(), memory.storage->data() + memory.size);
    }
  }
}

LaunchLimits Replayer::limits() {
  const DeviceProfile& device = device_.profile();
  const KernelSignature& kernel = facts_.inputs;
  LaunchLimits limits{.most_threads = std::min(device.max_group_threads,
                                               kernel.most_group_threads.value_or(max_group_threads)),
                      .subgroup_size = kernel.required_subgroup_size.value_or(device.subgroup_size),
                      .has_short_groups = device.non_uniform_groups && kernel.allows_non_uniform_groups,
                      .threads = target_.pins.threads,
                      .groups = target_.pins.groups};
  for (std::size_t axis = 0; axis < 3; ++axis)
    limits.most_size.at(axis) = std::min(device.max_group_size.at(axis), limits.most_threads);
  if (const auto fixed = target_.pins.group_size ? target_.pins.group_size : kernel.required_group_size) {
    limits.least_size = limits.most_size = *fixed;
    limits.most_threads = volume(*fixed);
    // No launch would be left for a proof to be about.
    const Dim3 threads = planner_.plan(*fixed, {}).threads;
    const auto verdict =
        validate_launch(shape_of(threads, *fixed), kernel, facts_.resources, device, target_.api);
    if (const auto* const refusal = std::get_if<LaunchRefusal>(&verdict)) throw InputError(refusal->message);
  }
  for (const ShapedArray& array : target_.shaped_arrays)
    if (array.offset) limits.usually_zero.insert(*array.offset);
  if (!target_.pins.arguments.empty()) read_pinned_values(limits);
  return limits;
}

Replay Replayer::run_once(const Plan& plan, Observations* observations) {
  Replay replay{.plan = plan};
  BoundArguments bound;
  try {
    bound = bind(plan);
  } catch (const InputError&) {
    return replay;
  }
  bound.arguments.shared_bytes.resize(program_->module().kernels.front().parameters.size());
  bound.arguments.dynamic_shared_bytes = plan.shared_bytes;

  sink_.findings = {};
  program_->reset_variables();
  auto prepared =
      device_.prepare_launch(program_, 0, shape_of(plan.threads, plan.group_size), bound.arguments, {});
  if (const auto* const command = std::get_if<LaunchCommand>(&prepared)) {
    ++launches_;
    const KernelOutcome outcome = program_->run(
        {.geometry = command->geometry, .arguments = command->arguments, .observations = observations});
    replay.end = outcome.completed ? Replay::End::completed : Replay::End::cut_short;
  }
  replay.findings = sink_.findings.sorted();
  if (std::ranges::count(replay.findings, Kind::assertion, &Finding::kind) != 0)
    replay.end = Replay::End::refused;
  return replay;
}

Replay Replayer::run(Plan plan, Fit fit) {
  for (int round = 0;; ++round) {
    Replay replay = run_once(plan);
    if (fit == Fit::none || round == most_enlargements || replay.end == Replay::End::cut_short) return replay;
    std::map<std::optional<std::uint64_t>, Subject> farthest;
    for (const Finding& finding : replay.findings) {
      if (finding.kind != Kind::out_of_bounds || !finding.subject) continue;
      if (fit == Fit::shared && !finding.subject->is_local) continue;
      if (!planner_.is_sized_by_plan(*finding.subject)) continue;
      Subject& subject = farthest.try_emplace(finding.subject->argument, *finding.subject).first->second;
      subject.offset = std::max(subject.offset, finding.subject->offset);
    }
    bool has_grown = false;
    for (const auto& [argument, subject] : farthest) has_grown |= planner_.make_room(plan, subject);
    if (!has_grown || !budget_.has_time()) return replay;
  }
}

std::set<SourcePosition> Replayer::shared_accesses_of(const Plan& plan) {
  Observations observations;
  run_once(plan, &observations);
  std::set<SourcePosition> places;
  for (const SiteTally& site : observations.sites)
    if (site.topic == SiteTally::Topic::shared_access) places.insert(site.position);
  return places;
}

Finding Replayer::reproducible(const Finding& finding, const Replay& replay) const {
  Finding shown = *replay.find(finding);
  shown.reproduce = target_.command_for(facts_.inputs, planner_.spell(replay.plan));
  return shown;
}

}  // namespace gridsan
