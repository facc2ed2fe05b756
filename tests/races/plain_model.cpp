#include <algorithm>
#include <array>
#include <map>

#include "script.hpp"

namespace gridsan::test {
namespace {

/// For shared and for global memory: for each thread, the number of steps of the script up to which it is
/// seen.
using Seen = std::array<std::map<std::uint32_t, std::size_t>, 2>;

void join(Seen& into, const Seen& from, std::uint32_t memory) {
  for (std::size_t kind = 0; kind < 2; ++kind) {
    if ((memory >> kind & 1U) == 0) continue;
    for (const auto& [thread, steps] : from.at(kind))
      into.at(kind)[thread] = std::max(into.at(kind)[thread], steps);
  }
}

struct Thread {
  Seen seen;
  Seen observed;  ///< By relaxed reads, for a later fence.
  Seen released;  ///< By fences, for a later relaxed write.
};

bool is_access(Action action) { return action <= Action::atomic_add || action == Action::atomic_load; }
bool is_write(Action action) { return action == Action::write || action == Action::atomic_add; }
bool is_plain(Action action) { return action <= Action::write; }

bool conflict(const Step& one, const Step& other) {
  const bool same_memory =
      one.memory == other.memory &&
      (one.memory == 2 || one.thread / script_group_size == other.thread / script_group_size);
  return is_access(one.action) && is_access(other.action) && same_memory &&
         one.offset < other.offset + other.bytes && other.offset < one.offset + one.bytes &&
         (is_write(one.action) || is_write(other.action)) && (is_plain(one.action) || is_plain(other.action));
}

class Model {
 public:
  explicit Model(const Script& script) : script_(script) {
    for (const Step& step : script) threads_[step.thread];
  }

  bool has_race() {
    for (std::size_t index = 0; index < script_.size(); ++index) {
      for (auto& [id, thread] : threads_) thread.seen[0][id] = thread.seen[1][id] = index;
      if (is_access(script_[index].action) && races(index)) return true;
      synchronise(script_[index]);
    }
    return false;
  }

 private:
  bool races(std::size_t index) {
    const Step& step = script_[index];
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      const Step& other = script_[earlier];
      if (conflict(step, other) && threads_[step.thread].seen.at(step.memory - 1)[other.thread] <= earlier)
        return true;
    }
    return false;
  }

  void synchronise(const Step& step) {
    Thread& thread = threads_[step.thread];
    switch (step.action) {
      case Action::barrier: return meet(step, script_group_size);
      case Action::subgroup_barrier: return meet(step, script_subgroup_size);
      case Action::fence:
        join(thread.seen, thread.observed, step.memory);
        return join(thread.released, thread.seen, step.memory);
      case Action::signal:
        flags_[step.offset] = thread.released;
        return join(flags_[step.offset], thread.seen, step.ordered != 0 ? 3 : 0);
      case Action::await:
        return join(step.ordered != 0 ? thread.seen : thread.observed, flags_[step.offset], 3);
      default: return;
    }
  }

  void meet(const Step& step, std::uint32_t team_size) {
    const auto share = [&](Seen Thread::* part) {
      Seen all;
      for (auto& [id, thread] : threads_)
        if (id / team_size == step.thread / team_size) join(all, thread.*part, step.memory);
      for (auto& [id, thread] : threads_)
        if (id / team_size == step.thread / team_size) join(thread.*part, all, step.memory);
    };
    for (const auto part : {&Thread::seen, &Thread::observed, &Thread::released}) share(part);
  }

  const Script& script_;
  std::map<std::uint32_t, Thread> threads_;
  std::map<std::uint32_t, Seen> flags_;
};

}  // namespace

bool has_race(const Script& script) { return Model(script).has_race(); }

}  // namespace gridsan::test
