// The scheduler and the history together, on commands whose footprints the test makes up.
#include "runtime/access_history.hpp"

#include <gmock/gmock.h>

#include <bitset>
#include <random>
#include <set>

#include "findings/collector.hpp"
#include "runtime/command_race.hpp"
#include "runtime/pools.hpp"
#include "runtime/scheduler.hpp"

namespace gridsan {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Events = std::vector<std::shared_ptr<Event>>;

constexpr std::size_t storage_bytes = 24;

/// Runs launches that are nothing but footprints. A launch is known by its number.
class Rig {
 public:
  std::shared_ptr<Event> submit(Queue& queue, std::size_t number, std::vector<Footprint> footprints,
                                const Events& after = {}) {
    for (Footprint& footprint : footprints) footprint.storage = storage_;
    footprints_[number] = std::move(footprints);
    return queue.submit(LaunchCommand{.kernel = number}, after, "launch", {});
  }

  Collector sink;
  Pools pools{{}, sink};
  AccessHistory history;
  Scheduler scheduler{[this](Command& command, const Turn& turn) {
                        return run(std::get<LaunchCommand>(command).kernel, turn);
                      },
                      opencl_rules, sink, 0};
  std::set<std::pair<std::size_t, std::size_t>> races;  ///< The earlier launch, and the later.
  std::vector<Kind> kinds;
  bool recorded = false;

 private:
  bool run(std::size_t number, const Turn& turn) {
    recorded = turn.may_be_unordered;
    history.prepare(turn);
    history.add(turn, std::to_string(number), std::move(footprints_.extract(number).mapped()),
                [&](const CommandConflict& conflict) {
                  races.emplace(std::stoul(conflict.earlier->kernel), number);
                  kinds.push_back(describe_conflict(conflict, {}, opencl_rules).kind);
                });
    return true;
  }

  std::shared_ptr<Storage> storage_ = std::make_shared<Storage>(storage_bytes);
  std::map<std::size_t, std::vector<Footprint>> footprints_;
};

Footprint writes(std::vector<Touch> touches) { return {.writes = true, .touches = std::move(touches)}; }

class History : public testing::Test {
 protected:
  std::shared_ptr<Queue> another() { return make_queue(rig.scheduler, rig.pools, QueueOrder::in_order); }

  Rig rig;
  std::shared_ptr<Queue> queue = another();
};

TEST_F(History, FootprintsAreWantedOnlyWhileCommandsCanBeUnordered) {
  rig.submit(*queue, 0, {});
  EXPECT_FALSE(rig.recorded);
  rig.submit(*another(), 1, {})->wait({});
  EXPECT_TRUE(rig.recorded);
  queue->finish({});
  rig.submit(*queue, 2, {});
  EXPECT_FALSE(rig.recorded);
}

TEST_F(History, WhatWasNotRecordedIsRecovered) {
  rig.submit(*queue, 0, {{.writes = true, .recover = [] { return std::vector<Touch>{{0, 4}}; }}});
  rig.submit(*another(), 1, {writes({{4, 8}})});
  EXPECT_THAT(rig.kinds, IsEmpty());
  rig.submit(*another(), 2, {writes({{3, 4}})});
  EXPECT_THAT(rig.kinds, ElementsAre(Kind::data_race));
}

TEST_F(History, WhatStaysUnknownIsUnsupported) {
  for (std::size_t number = 0; number < 5; ++number) rig.submit(*queue, number, {{.writes = true}});
  rig.submit(*queue, 5, {{.writes = true, .recover = [] { return std::vector<Touch>{{0, 4}}; }}});
  rig.submit(*another(), 6, {writes({{4, 8}})});
  EXPECT_THAT(rig.kinds, ElementsAre(Kind::unsupported));
}

TEST_F(History, ALoopThatNeverWaitsTakesNoMoreRoom) {
  for (std::size_t number = 0; number < 1000; ++number)
    rig.submit(*queue, number, {{.writes = false}, {.writes = true}});
  EXPECT_LE(rig.history.size(), 4U);
  const auto other = another();
  for (std::size_t number = 0; number < 1000; ++number)
    rig.submit(*queue, number, {writes({{0, storage_bytes}})});
  EXPECT_EQ(rig.history.size(), 1U);
}

/// A random program, run on the rig and on a plain model: a set of ancestors for each command, and what it
/// does to each byte.
class Trial {
 public:
  explicit Trial(unsigned seed) : random_(seed) {
    open_queue();
    while (nodes_.size() < most_nodes - 1) step();
    while (!gates_.empty()) open_gate();
  }

  /// The detector may forget an access that a later one stands for, but must then blame that one.
  void check() const {
    for (const auto& [earlier, later] : rig_.races)
      EXPECT_TRUE(race(earlier, later)) << earlier << " and " << later;
    for (std::size_t later = 0; later < order_.size(); ++later)
      for (std::size_t earlier = 0; earlier < later; ++earlier)
        if (race(order_[earlier], order_[later]))
          EXPECT_TRUE(is_blamed(order_[earlier], order_[later]))
              << order_[earlier] << " and " << order_[later];
  }

  [[nodiscard]] std::size_t races() const { return rig_.races.size(); }

 private:
  static constexpr std::size_t most_nodes = 24;
  using Set = std::bitset<most_nodes>;
  using Bytes = std::bitset<storage_bytes>;

  struct Node {
    std::shared_ptr<Event> event;
    Set waits_for;
    Set ancestors;
    std::array<std::array<Bytes, 2>, 2> bytes{};  ///< By whether it writes, and whether atomically.
  };
  struct ModelQueue {
    std::shared_ptr<Queue> queue;
    bool in_order = true;
    Set all;
    Set barriers;
  };

  std::size_t below(std::size_t bound) { return random_() % bound; }

  void step() {
    const std::size_t choice = below(20);
    if (choice == 0)
      open_queue();
    else if (choice == 1)
      add_gate();
    else if (choice < 4)
      open_gate();
    else if (choice < 7)
      poll();
    else
      submit(queues_[below(queues_.size())], choice < 10);
  }

  void open_queue() {
    if (!queues_.empty() && below(2) == 0) queues_.pop_back();
    const bool in_order = below(3) != 0;
    queues_.push_back(
        {make_queue(rig_.scheduler, rig_.pools, in_order ? QueueOrder::in_order : QueueOrder::out_of_order),
         in_order,
         {},
         {}});
  }

  void add_gate() {
    const auto gate = make_host_event(rig_.scheduler, {});
    gates_.emplace_back(nodes_.size(), gate);
    nodes_.push_back({.event = gate, .waits_for = Set().set()});
  }

  void open_gate() {
    if (gates_.empty()) return;
    std::swap(gates_[below(gates_.size())], gates_.back());
    const auto [number, gate] = gates_.back();
    gates_.pop_back();
    nodes_[number].waits_for.reset();
    finished_when_called(number);
    gate->finish(Event::Status::complete);
    settle();
  }

  void poll() {
    if (nodes_.empty()) return;
    const std::size_t number = below(nodes_.size());
    EXPECT_EQ(nodes_[number].event->poll() != Event::Status::waiting, finished_[number]);
    if (finished_[number]) seen_ |= Set(nodes_[number].ancestors).set(number);
  }

  Footprint make_footprint(Node& node, bool write) {
    std::vector<Touch> touches;
    for (std::uint64_t begin = below(2 * storage_bytes); begin < storage_bytes;
         begin = touches.back().end + below(storage_bytes)) {
      const Touch touch{begin, std::min(begin + 1 + below(8), storage_bytes),
                        static_cast<std::uint32_t>(below(2)), below(3) == 0};
      for (std::uint64_t byte = begin; byte < touch.end; ++byte)
        node.bytes.at(write).at(touch.atomic).set(byte);
      touches.push_back(touch);
    }
    return {.writes = write, .touches = touches};
  }

  void submit(ModelQueue& queue, bool is_marker) {
    const std::size_t number = nodes_.size();
    const MarkerCommand marker{.waits_for_earlier = is_marker && below(2) == 0,
                               .holds_later = is_marker && below(2) == 0};
    Node node{.waits_for = queue.in_order || marker.waits_for_earlier ? queue.all : queue.barriers,
              .ancestors = seen_};
    Events after;
    for (std::size_t count = number == 0 ? 0 : below(3); count > 0; --count) {
      const std::size_t other = below(number);
      node.waits_for.set(other);
      after.push_back(nodes_[other].event);
    }
    queue.all.set(number);
    queue.barriers[number] = marker.holds_later;
    node.event = is_marker ? queue.queue->submit(marker, after, "marker", {})
                           : rig_.submit(*queue.queue, number,
                                         {make_footprint(node, false), make_footprint(node, true)}, after);
    nodes_.push_back(node);
    finished_when_called(number);
    settle();
  }

  /// Takes the order in which things really ran, which the model leaves open.
  void finished_when_called(std::size_t number) {
    nodes_[number].event->on_finish([this, number](Event::Status) { order_.push_back(number); });
  }

  void settle() {
    for (std::size_t number = 0; number < nodes_.size(); ++number) {
      Node& node = nodes_[number];
      if (finished_[number] || (node.waits_for & ~finished_).any()) continue;
      finished_.set(number);
      if (node.waits_for.none()) node.ancestors |= seen_;  // As when the host finishes an event.
      for (std::size_t other = 0; other < number; ++other)
        if (node.waits_for[other]) node.ancestors |= Set(nodes_[other].ancestors).set(other);
    }
  }

  [[nodiscard]] bool race(std::size_t earlier, std::size_t later) const {
    if (nodes_[later].ancestors[earlier]) return false;
    for (std::size_t one = 0; one < 4; ++one) {
      for (std::size_t other = 0; other < 4; ++other) {
        const bool conflict = (one / 2 == 1 || other / 2 == 1) && (one % 2 == 0 || other % 2 == 0);
        if (conflict &&
            (nodes_[earlier].bytes.at(one / 2).at(one % 2) & nodes_[later].bytes.at(other / 2).at(other % 2))
                .any())
          return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_blamed(std::size_t earlier, std::size_t later) const {
    return std::ranges::any_of(rig_.races, [&](const auto& found) {
      return found.second == later && (found.first == earlier || nodes_[found.first].ancestors[earlier]);
    });
  }

  std::mt19937 random_;
  Rig rig_;
  std::vector<ModelQueue> queues_;
  std::vector<Node> nodes_;
  std::vector<std::pair<std::size_t, std::shared_ptr<HostEvent>>> gates_;
  std::vector<std::size_t> order_;
  Set finished_;
  Set seen_;
};

TEST(HistoryProperty, AgreesWithAPlainHappensBeforeModel) {
  constexpr unsigned seeds = 3000;
  unsigned racy = 0;
  for (unsigned seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const Trial trial(seed);
    trial.check();
    racy += trial.races() > 0 ? 1 : 0;
  }
  EXPECT_GT(racy, seeds / 10);
  EXPECT_LT(racy, seeds - seeds / 10);
}

}  // namespace
}  // namespace gridsan
